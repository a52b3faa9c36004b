"""Every use case stands on this module, which opens the database and loads one partie from it."""

import os
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from sqlmodel import Session

from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.doubts import ANY_SITUATION, Answers, Doubt
from scorekeeper.core.errors import DoubtError, NotFoundError, StorageError
from scorekeeper.core.messages import Message
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.partie.journal import (
    Journal,
    Logged,
)
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.sheet import sheet_of
from scorekeeper.scorebook.values import PartieRef
from scorekeeper.store import backups, changes, nights, parties, parts
from scorekeeper.store.database import Database
from scorekeeper.store.games import catalogue
from scorekeeper.store.location import database_path
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import PartieRow


class LoadedPartie(NamedTuple):
    """A partie with the journal that it was replayed from."""

    partie: Partie
    journal: Journal


def load_partie(session: Session, row: PartieRow, cards: CardLanguage | None) -> LoadedPartie:
    """Read a partie's changes, and replay them."""
    record, names = changes.fetch_one(session, row.id)
    journal = changes.read_journal(row.id, record, names)
    sheet = sheet_of(journal, cards)
    given = parts.fetch(session, row.id)[row.id]
    place = nights.place_of(session, row.id)
    found = Partie(
        row.id, row.uid, tuple(record), sheet, given, place, journal.done, journal.undone
    )
    return LoadedPartie(found, journal)


@dataclass
class _Remembered:
    """The partie that was loaded last. Table mode need not replay it for every line."""

    last: tuple[tuple[int, ...], LoadedPartie] | None = None
    """The database's version at the time, and the partie."""


class ScorebookBase:
    """The part of the scorebook that holds the database, and reads single parties."""

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        cards: CardLanguage | None = ENGLISH,
        *,
        read_only: bool = False,
        yes: bool = False,
    ) -> None:
        self._database = Database(database_path(path), read_only=read_only)
        self._cards = cards
        self._answers = Answers(yes)
        self._remembered = _Remembered()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._database.path

    def close(self) -> None:
        self._database.close()

    def accepting(self, doubted: DoubtError) -> Self:
        """Give this scorebook as one that accepts those doubts, to make the change again with."""
        return self.answering(
            self._answers._replace(accepted=self._answers.accepted | doubted.keys)
        )

    def answering(self, answers: Answers) -> Self:
        """Give this scorebook as one whose changes come with these answers."""
        book = copy(self)
        book._answers = answers
        return book

    def version(self) -> Hashable:
        """Give a value that differs once anyone else has changed the database. It is cheap."""
        return self._database.poll_version()

    def current(self) -> int | None:
        """Give the ID of the partie that commands act on by default, if there is one."""
        with self._database.reading() as session:
            return parties.current(session)

    def games(self) -> Catalogue:
        """Give the built-in games and the user's own."""
        with self._database.reading() as session:
            return catalogue(session)

    def known_players(self) -> list[str]:
        with self._database.reading() as session:
            return Roster(session).known()

    def partie(self, partie: PartieRef = None) -> Partie:
        """Load a partie, by default the current one."""
        with self._database.reading() as session:
            return self._load(session, partie).partie

    def log(self, partie: PartieRef = None) -> list[Logged]:
        """List every change that was made to a partie."""
        with self._database.reading() as session:
            partie = self._find(session, partie).id
            rows, names = changes.fetch_one(session, partie)
        return changes.read_log(partie, rows, names)

    def _find(self, session: Session, partie: PartieRef) -> PartieRow:
        if not isinstance(partie, Partie):
            return parties.find(session, partie)
        # A restore can take a partie away, and give its ID to another.
        row = session.get(PartieRow, partie.id)
        if row is None and not parties.last_id(session):
            advice = backups.loss_warning(self.path) or Message("It was {path}.", path=self.path)
            raise StorageError(
                "The database has vanished or been emptied since partie {id} was read.",
                advice,
                id=partie.id,
            )
        if row is None or row.uid != partie.uid:
            raise NotFoundError("Partie {id} is gone, since a backup was restored.", id=partie.id)
        return parties.find(session, partie.id)

    def _load(self, session: Session, partie: PartieRef) -> LoadedPartie:
        row = self._find(session, partie)
        version = self._database.version(session)
        if last := self._remembered.last:
            remembered_at, loaded = last
            if (remembered_at, loaded.partie.id) == (version, row.id):
                return loaded
        loaded = load_partie(session, row, self._cards)
        self._remembered.last = version, loaded
        return loaded

    def _settle(
        self, doubts: Sequence[Doubt], proposal: object = None, situation: str = ANY_SITUATION
    ) -> None:
        """Let a change stand only if none of its doubts is open.

        Every change calls this in the transaction that writes, which the refusal rolls back.
        """
        if unanswered := self._answers.open_doubts(doubts, situation):
            raise DoubtError(unanswered, situation, proposal)

    @contextmanager
    def _creating(self, known: Sequence[Doubt] = ()) -> Iterator[tuple[Session, list[Doubt]]]:
        """Begin a change that may create the database, and give the doubt if that was lost.

        `known` are the doubts that the change would have in a new database. While any is open, no
        file is made, and the change is tried in memory.
        """
        lost = [doubt] if (doubt := backups.loss(self.path)) else []
        may_stand = not self._answers.open_doubts([*lost, *known])
        if lost and may_stand:
            backups.keep_if_lost(self.path)
        with self._database.writing(create=may_stand) as session:
            yield session, lost
