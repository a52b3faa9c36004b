"""Every use case stands on this module, which opens the database and loads one partie from it."""

import os
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple, Self

from sqlmodel import Session

from scorekeeper.core.cards import ENGLISH, CardLanguage
from scorekeeper.core.errors import NotFoundError, StorageError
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


class ScorebookBase:
    """The part of the scorebook that holds the database, and reads single parties."""

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        cards: CardLanguage | None = ENGLISH,
        *,
        read_only: bool = False,
    ) -> None:
        self._database = Database(database_path(path), read_only=read_only)
        self._cards = cards
        # Table mode works on one partie all evening, and need not replay it for every line.
        self._remembered: tuple[tuple[int, ...], LoadedPartie] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self._database.path

    def close(self) -> None:
        self._database.close()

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
        if self._remembered:
            remembered_at, loaded = self._remembered
            if (remembered_at, loaded.partie.id) == (version, row.id):
                return loaded
        record, names = changes.fetch_one(session, row.id)
        journal = changes.read_journal(row.id, record, names)
        sheet = sheet_of(journal, self._cards)
        given = parts.fetch(session, row.id)[row.id]
        place = nights.place_of(session, row.id)
        found = Partie(
            row.id, row.uid, tuple(record), sheet, given, place, journal.done, journal.undone
        )
        loaded = LoadedPartie(found, journal)
        self._remembered = version, loaded
        return loaded
