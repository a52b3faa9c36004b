"""These use cases define a club's games, and draw each round of a night."""

import datetime
from collections import Counter
from collections.abc import Sequence
from random import Random

from sqlmodel import Session, col

from scorekeeper.core.dates import parse_date
from scorekeeper.core.errors import AmbiguousError, IllegalError, NotFoundError
from scorekeeper.core.names import parse_name
from scorekeeper.core.text import normalise
from scorekeeper.core.words import one_line
from scorekeeper.games.catalogue import Catalogue, NamedGame
from scorekeeper.night.draw import EarlierRounds, draw
from scorekeeper.night.night import Night
from scorekeeper.notation.setups import Options, check_distinct, parse_setup
from scorekeeper.partie.journal import Journal
from scorekeeper.partie.partie import NightPlace, Partie
from scorekeeper.partie.sheet import Sheet, sheet_of
from scorekeeper.partie.standings import State
from scorekeeper.review.history import history, open_tonight, tonight
from scorekeeper.review.nights import load_night
from scorekeeper.review.scope import Scope
from scorekeeper.scorebook.nights import MOST_PRESENT, Nights
from scorekeeper.scorebook.playing import words_of
from scorekeeper.scorebook.values import Draw, PartieRef, Words
from scorekeeper.store import nights, parties
from scorekeeper.store.games import catalogue, define
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow, timestamp


class Organising(Nights):
    """The part of the scorebook that defines games and draws rounds."""

    def add_game(self, name: str, like: str | None = None, rules: Sequence[str] = ()) -> NamedGame:
        """Define a game, or replace its house rules for the parties to come."""
        self.games().defining(name, like, rules)  # A refusal must not create the database.
        with self._database.writing(create=True) as session:
            define(
                session, game := catalogue(session, with_played=True).defining(name, like, rules)
            )
        return game

    def draw(
        self,
        game: str | None = None,
        players: Words = (),
        *,
        size: int | None = None,
        seed: int | None = None,
        dry_run: bool = False,
        by_standings: bool = False,
        date: str | None = None,
        note: str | None = None,
    ) -> Draw:
        """Start a partie at each table. It goes on with the open night, or else begins one."""
        named, names = self._game_and_names(game, players)
        if size is not None and size < 2:
            raise IllegalError("A table has 2 players or more, not {size}.", size=size)
        day, note = (
            None if date is None else parse_date(date, datetime.date.today()),
            note and one_line(note),
        )
        is_trial = dry_run or not (names or self.path.exists())
        with (
            self._database.reading() if is_trial else self._database.writing(create=True) as session
        ):
            roster = Roster(session)
            on = [
                r
                for r in nights.open_rows(session)
                if r.game == named.name and day in (None, r.date)
            ]
            night = load_night(session, on[0]) if on else None
            day = night.date if night else day or datetime.date.today()
            there = night.present if night else _still_seated(session, named.name)
            by_key = {normalise(name): name for name in there}
            names = sorted(
                by_key.get(normalise(n)) or roster.stored_name(n) for n in names
            ) or sorted(there)
            _check_present(names, named, is_on=bool(night))
            ranks = {row.player: row.rank for row in night.ranking} if night else {}
            tables, out = draw(
                named.usual(len(names)),
                names,
                size,
                _so_far(session, night, named.name, day),
                Random(seed),
                ranks if by_standings else None,
            )
            options = Options(date=day.isoformat())
            sheets = [
                sheet_of(Journal(parse_setup(named, each, options, datetime.date.today())))
                for each in tables
            ]
            drawn = Draw(
                night and night.id,
                len(night.rounds) + 1 if night else 1,
                [(None, sheet) for sheet in sheets],
                out,
                tuple(each for each in roster.newcomers(names) if each.name not in there),
                night.playing if night else [],
            )
            if dry_run:
                return drawn
            row = on[0] if on else nights.begin(session, named.name, day)
            row.played_at, row.note = timestamp(), row.note if note is None else note or None
            ids = _start_round(session, roster, row, sheets, out)
            nights.set_present(session, row.id, map(roster.enrol, names))
            return drawn._replace(night=row.id, tables=list(zip(ids, sheets, strict=True)))

    def next_table(self, partie: PartieRef = None) -> Partie:
        """Resume tonight's open partie that follows this one, or else the first."""
        with self._database.reading() as session:
            here = self._id_of(session, partie) or 0
            others = [each for each in open_tonight(session) if each != here]
        if not others:
            raise NotFoundError(
                "No other partie of tonight is open.", "`draw` or `new` starts more."
            )
        return self.resume(next((each for each in others if each > here), others[0]))

    def _game_and_names(self, game: str | None, players: Words) -> tuple[NamedGame, list[str]]:
        """Find the game and the players of a draw. At a night, the game may be left out."""
        with self._database.reading() as session:
            on = nights.open_rows(session)[:1]
            is_known = bool(game and Roster(session).id_of(game))
        if game is None and not on:
            raise NotFoundError("No night is on.", "`draw GAME PLAYER...` begins one.")
        games, words = self.games(), list(words_of(players))
        named = games.named(on[0].game) if on else None
        try:
            if game is not None:
                named = _game_to_draw(games, game, is_a_name=is_known)
        except (NotFoundError, AmbiguousError):
            if not (is_known and named and game):
                raise
            words = [game, *words]
        named = named or games.find(on[0].game)
        names = [parse_name(word) for word in self.as_listed(words)]
        if names:  # A refusal must not create the database.
            _check_present(names, named, is_on=False)
        return named, names


def _game_to_draw(games: Catalogue, word: str, *, is_a_name: bool) -> NamedGame:
    """Find a game by a word. A player's name never stands for a game that was built in later."""
    found = games.find(word)
    if is_a_name and games.is_later(found.name):
        raise NotFoundError(
            "{word:q} is a player, and no night is on.",
            "`draw GAME PLAYER...` begins one.",
            word=word,
        )
    return found


def _check_present(names: Sequence[str], game: NamedGame, *, is_on: bool) -> None:
    if not names and is_on:
        raise IllegalError("Nobody is present.", "Name the players, or `night add` them.")
    if not names:
        raise IllegalError("Nobody has played {name} tonight.", "Name the players.", name=game.name)
    if len(names) == 1:
        raise IllegalError(
            "{name} cannot play alone.", "A draw takes 2 players or more.", name=names[0]
        )
    if len(names) > MOST_PRESENT:
        raise IllegalError("A draw takes at most {most:,} players.", most=MOST_PRESENT)
    check_distinct(names)


def _still_seated(session: Session, game: str) -> list[str]:
    """Give tonight's players of a game, but for those who left their latest partie."""
    seated: dict[str, bool] = {}
    for _, now in sorted(history(session, Scope(game, parties=tonight(session))).items()):
        for side in now.sides if now.state is not State.ABANDONED else ():
            seated |= dict.fromkeys(side.former, False) | dict.fromkeys(side.players, not side.left)
    return [name for name, is_there in seated.items() if is_there]


def _so_far(session: Session, night: Night | None, game: str, day: datetime.date) -> EarlierRounds:
    """Gather the night's own rounds, and that day's parties that belong to no night."""
    rounds = night.rounds if night else ()
    others = nights.drawn(
        session, col(NightRow.date) == day, col(NightRow.id) != (night.id if night else 0)
    )
    that_day = history(session, Scope(game, since=day, until=day))
    played = [
        now for p, now in that_day.items() if p not in others and now.state is not State.ABANDONED
    ]
    own = [table.partie for each in rounds for table in each.tables]
    openings = (partie.sheet.opening for partie in parties.load_many(session, own))
    return EarlierRounds(
        played,
        Counter(name for each in rounds for name in each.sitting_out),
        Counter(opening.table.names[opening.dealer] for opening in openings),
    )


def _start_round(
    session: Session, roster: Roster, night: NightRow, sheets: Sequence[Sheet], out: Sequence[str]
) -> list[int]:
    store, number = parties.NewParties(session, roster.enrol), nights.next_round(session, night.id)
    ids = list(map(store.add, sheets))
    store.flush()
    nights.seat(session, {p: NightPlace(night.id, number, table) for table, p in enumerate(ids, 1)})
    for partie in ids:
        parties.mark_played(session, partie)
    nights.sit_out(session, night.id, [(number, roster.enrol(name)) for name in out])
    parties.make_current(session, ids[0])
    return ids
