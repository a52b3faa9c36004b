"""Defining games, and drawing the tables of a club night."""

import datetime
from collections.abc import Sequence
from random import Random

from sqlmodel import Session

from scorekeeper.core.errors import IllegalError, NotFoundError
from scorekeeper.core.names import read_name
from scorekeeper.games.catalogue import NamedGame
from scorekeeper.notation.setups import Options, check_distinct, read_setup
from scorekeeper.partie.draw import draw, who_sat
from scorekeeper.partie.journal import Journal
from scorekeeper.partie.sheet import Sheet, sheet_of
from scorekeeper.partie.standings import State
from scorekeeper.partie.stored import Partie
from scorekeeper.review.history import history, open_on
from scorekeeper.review.scope import Scope
from scorekeeper.scorebook.playing import Playing
from scorekeeper.scorebook.values import Drawn, Which, Words
from scorekeeper.store.games import catalogue, define
from scorekeeper.store.parties import NewParties, current, make_current
from scorekeeper.store.roster import Roster

_MOST_DRAWN = 1000


class Organising(Playing):
    def add_game(self, name: str, like: str | None = None, rules: Sequence[str] = ()) -> NamedGame:
        """Define a game, or replace its house rules for the parties to come."""
        self.games().defining(name, like, rules)  # A refusal must not create the database.
        with self._database.writing(create=True) as session:
            define(session, game := catalogue(session).defining(name, like, rules))
        return game

    def draw(
        self,
        game: str,
        players: Words = (),
        *,
        size: int | None = None,
        seed: int | None = None,
        dry_run: bool = False,
    ) -> Drawn:
        """Start a partie at each table. With no names, it seats all who played the game today."""
        names = [read_name(word) for word in self.as_listed(players)]
        if size is not None and size < 2:
            raise IllegalError("A table has 2 players or more, not {size}.", size=size)
        if len(names) > _MOST_DRAWN:
            raise IllegalError("A draw takes at most {most:,} players.", most=_MOST_DRAWN)
        if len(names) == 1:
            raise IllegalError(
                "{name} cannot play alone.", "A draw takes 2 players or more.", name=names[0]
            )
        check_distinct(names)
        named, today = self.games().find(game), datetime.date.today()
        is_trial = dry_run or not (names or self.path.exists())
        with (
            self._database.reading() if is_trial else self._database.writing(create=True) as session
        ):
            roster = Roster(session)
            todays = history(session, Scope(named.name, since=today, until=today)).values()
            earlier = [now for now in todays if now.state is not State.ABANDONED]
            sat = who_sat(earlier)
            names = sorted(map(roster.spell, names)) or sorted(sat)
            if not names:
                raise IllegalError(
                    "Nobody has played {name} today.", "Name the players.", name=named.name
                )
            check_distinct(names)
            tables, out = draw(named.usual(len(names)), names, size, earlier, Random(seed))
            new = roster.newcomers(names)
            sheets = [sheet_of(Journal(read_setup(named, each, Options()))) for each in tables]
            ids = [None] * len(sheets) if dry_run else _start_all(session, roster, sheets)
        return Drawn(list(zip(ids, sheets, strict=True)), out, [n for n in out if not sat[n]], new)

    def next_table(self, partie: Which = None) -> Partie:
        """Resume the open partie of today that follows this one, or else the first."""
        today = datetime.date.today()
        with self._database.reading() as session:
            here = partie.id if isinstance(partie, Partie) else partie or current(session) or 0
            others = [each for each in open_on(session, today) if each != here]
        if not others:
            raise NotFoundError("No other partie of today is open.", "`draw` or `new` starts more.")
        return self.resume(next((each for each in others if each > here), others[0]))


def _start_all(session: Session, roster: Roster, sheets: Sequence[Sheet]) -> list[int]:
    store = NewParties(session, roster.enrol)
    ids = list(map(store.add, sheets))
    store.flush()
    make_current(session, ids[0])
    return ids
