"""Draws a round of a night, or further tables for one, and starts their parties."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, Self

from sqlmodel import Session, col

from scorekeeper.core.dates import parse_date
from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError, NotFoundError
from scorekeeper.core.messages import Message, suggestion
from scorekeeper.core.names import check_distinct, slips
from scorekeeper.core.text import alphabetical, normalise
from scorekeeper.core.words import one_line
from scorekeeper.games.house_rules import key_in, with_rules
from scorekeeper.games.named import NamedGame
from scorekeeper.night.changes import NightChange
from scorekeeper.night.draw import Drawer, DrawOrder, EarlierRounds, check_size
from scorekeeper.night.night import POINTS, WINS, Night, parse_ranking
from scorekeeper.night.pairs import Team, as_pairs
from scorekeeper.partie.journal import Journal
from scorekeeper.partie.partie import NightPlace
from scorekeeper.partie.setups import Options, parse_setup
from scorekeeper.partie.sheet import sheet_of
from scorekeeper.partie.standings import State
from scorekeeper.review.history import history, tonight
from scorekeeper.review.nights import load_night
from scorekeeper.review.scope import Scope
from scorekeeper.scorebook.attendance import unfinished
from scorekeeper.scorebook.nights import MOST_PRESENT
from scorekeeper.scorebook.values import Draw, DrawOptions
from scorekeeper.store import night_changes, nights, parties
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow, timestamp


class RoundRequest(NamedTuple):
    """What a draw was asked for, as far as it can be checked without the database."""

    game: NamedGame
    teams: Sequence[Team]
    """The players and pairs who were named, if any were."""
    options: DrawOptions
    day: datetime.date | None

    @classmethod
    def checked(cls, game: NamedGame, teams: Sequence[Team], options: DrawOptions) -> Self:
        if options.size is not None and options.size < 2:
            raise IllegalError("A table has 2 players or more, not {size}.", size=options.size)
        if options.order is DrawOrder.AS_GIVEN and not teams:
            raise IllegalError("--as-given needs the names, table by table.")
        if teams and not options.again:
            _check_present([name for team in teams for name in team], game, is_on=False)
        with_rules(game.usual(0), options.rules)
        options = options._replace(
            note=options.note and one_line(options.note),
            rank=None if options.rank is None else parse_ranking(options.rank),
        )
        today = datetime.date.today()
        return cls(
            game, teams, options, None if options.date is None else parse_date(options.date, today)
        )


class NextRound:
    """One draw, within one transaction. Its night is None if the draw begins it."""

    def __init__(self, session: Session, request: RoundRequest, row: NightRow | None) -> None:
        self._session, self._roster, self._row = session, Roster(session), row
        self._game, teams, self._options, day = request
        self._night = night = load_night(session, row, self._options.rank) if row else None
        self._day = night.date if night else day or datetime.date.today()
        self._there = night.present if night else _still_seated(session, self._game.name)
        by_key = {normalise(name): name for name in self._there}
        self._teams = [
            [by_key.get(normalise(name)) or self._roster.stored_name(name) for name in team]
            for team in teams
        ]
        self._doubts: list[Doubt] = []
        last = self._latest_night() if self._options.again else None
        if last:
            self._repeat(last)
        self._teams = self._without(self._teams or [[name] for name in self._there])
        earlier = {key_in(word): word for word in (night.rules if night else ())}
        self._rules = [*(earlier | {key_in(word): word for word in self._options.rules}).values()]
        if self._options.order is not DrawOrder.AS_GIVEN:
            self._teams.sort()
        self._names = [name for team in self._teams for name in team]
        _check_present(self._names, self._game, is_on=bool(night))
        self._pairs = as_pairs(self._teams, known.pairs if (known := night or last) else ())
        self._played = with_rules(self._game.usual(len(self._names)), self._rules)
        if self._options.size:
            check_size(self._played, self._options.size, self._pairs)

    def _latest_night(self) -> Night:
        """Read the night that is to be repeated."""
        if self._night:
            raise IllegalError(
                "Night {night} is still on.",
                "`draw` alone seats its next round, and `night end` ends it.",
                night=self._night.id,
            )
        rows = nights.rows(self._session, NightRow.game == self._game.name)
        if not rows:
            raise NotFoundError(
                "There has been no night of {name} yet.", "Name the players.", name=self._game.name
            )
        return load_night(self._session, max(rows, key=lambda row: (row.date, row.id)))

    def _repeat(self, last: Night) -> None:
        """Take over a night's people, house rules, table size and ranking, beside those given."""
        options, named = self._options, {name for team in self._teams for name in team}
        people = {*last.present, *(row.player for row in last.ranking)}
        for name, *partners in self._teams if options.without else ():
            if name in people and not partners:
                said = Message(
                    "{name} would be seated anyway. To leave several out, put commas between "
                    "their names.",
                    name=name,
                )
                self._doubts.append(Doubt("named-again", said))
        self._teams += ([name] for name in sorted(people - named, key=alphabetical))
        self._options = options._replace(
            size=options.size or last.size,
            rank=options.rank or last.by,
            rules=[*last.rules, *options.rules],
        )

    def _without(self, teams: list[list[str]]) -> list[list[str]]:
        """Leave out those who were named with --without."""
        names = {normalise(name): name for team in teams for name in team}
        for word in self._options.without:
            if normalise(self._roster.stored_name(word)) not in names:
                advice = suggestion(word, [*names.values()]) if names else None
                raise NotFoundError("{name:q} is not present.", advice, name=word)
        out = {normalise(self._roster.stored_name(word)) for word in self._options.without}
        kept = ([name for name in team if normalise(name) not in out] for team in teams)
        return list(filter(None, kept))

    def draw(self) -> Draw:
        """Draw the night's next round."""
        night, session = self._night, self._session
        drawn = self._tables(len(night.rounds) + 1 if night else 1, first_table=1)
        if night:
            too_early = Message("The next round would begin before this one is over.")
            doubts = [*self._another_day(night), *unfinished(night, too_early), *drawn.doubts]
            drawn = drawn._replace(doubts=doubts)
        if self._options.dry_run:
            return drawn
        if not (row := self._row):
            row = nights.begin(session, self._game.name, self._day)
            row.rank = POINTS if self._game.usual(0).ranks_by_points else WINS
        drawn_as, row.ends_at, row.played_at = nights.next_round(session, row.id), None, timestamp()
        change = NightChange(round=drawn_as, present=self._names, size=self._options.size)
        return self._start(row, drawn, change)

    def add_tables(self) -> Draw:
        """Draw further tables for the night's latest round."""
        assert self._night
        assert self._row
        latest = self._night.rounds[-1]
        for name, table in latest.seats:
            if name in self._names:
                raise IllegalError(
                    "{name} is at table {table} in round {round} already.",
                    name=name,
                    table=table.number,
                    round=latest.number,
                )
        present = [*self._there, *(name for name in self._names if name not in self._there)]
        _check_present(present, self._game, is_on=True)
        first = nights.next_table(self._session, self._row.id, latest.drawn_as)
        drawn = self._tables(latest.number, first)
        change = NightChange(round=latest.drawn_as, come=self._names)
        return drawn if self._options.dry_run else self._start(self._row, drawn, change)

    def _another_day(self, night: Night) -> Iterator[Doubt]:
        """Doubt going on with a night that is neither today's nor just past its midnight."""
        now = datetime.datetime.now()
        tonight = now.date(), (now - nights.EVENING_LASTS).date()
        if self._options.date is None and night.date not in tonight:
            said = Message(
                "This round would belong to the night of {day}. Add `--date today` to begin "
                "another.",
                day=night.date,
            )
            yield Doubt("another-day", said)

    def _tables(self, round_: int, first_table: int) -> Draw:
        night, options, today = self._night, self._options, datetime.date.today()
        drawer = Drawer(
            self._played,
            options.order,
            options.size or (night.size if night else None),
            _so_far(self._session, night, self._game.name, self._day),
            {row.player: row.rank for row in night.ranking} if night else {},
            Random(options.seed),
        )
        tables, out = (
            drawer.of_pairs(self._pairs) if self._pairs else drawer.of_players(self._names)
        )
        dated = Options(date=self._day.isoformat(), rules=self._rules)
        setups = (parse_setup(self._game, each, dated, today) for each in tables)
        newcomers = self._roster.newcomers(self._names)
        return Draw(
            night.id if night else None,
            round_,
            [(None, sheet_of(Journal(setup))) for setup in setups],
            out,
            newcomers,
            [*self._doubts, *slips(newcomers)],
            first_table,
        )

    def _start(self, row: NightRow, drawn: Draw, change: NightChange) -> Draw:
        """Store the tables and their change to the night, and make the first one current."""
        assert change.round
        session, enrol, options = self._session, self._roster.enrol, self._options
        if nights.is_open(row):  # A table that was forgotten does not open its night again.
            row.played_at = timestamp()
        row.note = row.note if options.note is None else options.note or None
        store, sheets = parties.NewParties(session, enrol), [sheet for _, sheet in drawn.tables]
        ids = list(map(store.add, sheets))
        store.flush()
        numbered = enumerate(ids, drawn.first_table)
        nights.seat(session, {p: NightPlace(row.id, change.round, table) for table, p in numbered})
        for partie in ids:
            parties.mark_played(session, partie)
        parties.make_current(session, ids[0])
        change = change._replace(
            parties=ids,
            sitting_out=drawn.sitting_out,
            pairs=self._pairs,
            rank=options.rank,
            rules=self._rules if options.rules else None,
        )
        night_changes.append(session, [(row.id, change)], enrol)
        return drawn._replace(night=row.id, tables=list(zip(ids, sheets, strict=True)))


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
