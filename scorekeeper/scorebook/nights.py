"""These use cases show nights and seasons, and note who has come or gone."""

import datetime

from sqlmodel import Session

from scorekeeper.core.errors import IllegalError, NotFoundError
from scorekeeper.core.messages import Message, suggestion
from scorekeeper.core.names import check_distinct, parse_team, slips
from scorekeeper.games.catalogue import in_order
from scorekeeper.night.changes import NightChange
from scorekeeper.night.night import SEASON_WAYS, Night, SeasonRank, parse_ranking, season
from scorekeeper.partie.journal import Activity
from scorekeeper.partie.partie import Partie
from scorekeeper.review.figures import Filter
from scorekeeper.review.nights import list_nights, load_night, unfinished_tables
from scorekeeper.review.scope import resolve_filter
from scorekeeper.scorebook.attendance import still_seated, unfinished
from scorekeeper.scorebook.playing import Playing
from scorekeeper.scorebook.reviewing import EVERYTHING
from scorekeeper.scorebook.values import Done, PartieRef, Words
from scorekeeper.store import last_done, night_changes, nights, parties
from scorekeeper.store.roster import Roster
from scorekeeper.store.schema import NightRow, timestamp

MOST_PRESENT = 1000
MOST_MINUTES = 600


class Nights(Playing):
    """The part of the scorebook that follows a night.

    Where no night's ID is given, the night is that of the `partie`, or else the latest.
    """

    def night(
        self, night: int | None = None, by: str | None = None, partie: PartieRef = None
    ) -> Night:
        """Read a night. It is ranked in its own way, unless `by` says another."""
        by = None if by is None else parse_ranking(by)
        with self._database.reading() as session:
            return load_night(session, self._night(session, night, partie), by)

    def nights(self, only: Filter = EVERYTHING) -> list[Night]:
        """List the nights with their rankings but not their rounds, the newest first."""
        with self._database.reading() as session:
            return list_nights(session, resolve_filter(session, only))

    def season(
        self, only: Filter = EVERYTHING, best: int | None = None, by: str | None = None
    ) -> list[SeasonRank]:
        """Rank the players over the chosen nights. Choosing a player changes nobody's rank."""
        if best == 0:
            raise IllegalError("--best counts 1 night or more, not 0.")
        with self._database.reading() as session:
            found, roster = list_nights(session, resolve_filter(session, only)), Roster(session)
            name = only.player and roster.names[roster.find(only.player, hidden=True)]
        by = None if by is None else parse_ranking(by, SEASON_WAYS)
        rows = season(found, in_order(night.game for night in found), best, by)
        return [row for row in rows if name in (None, row.player)]

    def unfinished_tables(self, only: Filter = EVERYTHING) -> list[int]:
        """Give the IDs of the open parties of the chosen nights, which their season lacks."""
        with self._database.reading() as session:
            return unfinished_tables(session, resolve_filter(session, only))

    def add_present(self, players: Words, partie: PartieRef = None) -> Done[Night]:
        """Add players or pairs to those whom the next draw seats, and say which are newcomers."""
        teams = [parse_team(word) for word in self.as_listed(players, at_a_night=True)]
        names, pairs = [name for team in teams for name in team], [t for t in teams if t[1:]]
        check_distinct([name for pair in pairs for name in pair])
        with self._database.writing() as session:
            row, roster = self._open_night(session, partie), Roster(session)
            night = load_night(session, row)
            there = set(map(roster.id_of, night.present))
            come = [name for name in names if roster.id_of(name) not in there]
            if len(there) + len(come) > MOST_PRESENT:
                raise IllegalError("A draw takes at most {most:,} players.", most=MOST_PRESENT)
            new = roster.newcomers(come)
            if pairs and not night.pairs:
                raise IllegalError(
                    "This night draws partners afresh, so {pair} would not stay together.",
                    "Give the names apart, or give `draw` everyone in pairs.",
                    pair="+".join(pairs[0]),
                )
            change = NightChange(come=come, pairs=pairs)
            night_changes.append(session, [(row.id, change)], roster.enrol)
            last_done.note(session, Activity.ATTENDANCE, row.id)
            self._settle(doubts := list(slips(new)))
            return Done(load_night(session, row), doubts, new)

    def drop_present(self, players: Words, partie: PartieRef = None) -> Done[Night]:
        """Take players off those whom the next draw seats."""
        listed = self.as_listed(players, at_a_night=True)
        names = [name for word in listed for name in word.split("+")]
        with self._database.writing() as session:
            row, roster = self._open_night(session, partie), Roster(session)
            present = load_night(session, row).present
            there = {roster.id_of(name): name for name in present}
            for name in names:
                if roster.id_of(name) not in there:
                    advice = suggestion(name, present) if present else None
                    raise NotFoundError("{name:q} is not present.", advice, name=name)
            gone = [there[roster.id_of(name)] for name in names]
            night_changes.append(session, [(row.id, NightChange(gone=gone))], roster.enrol)
            last_done.note(session, Activity.ATTENDANCE, row.id)
            night = load_night(session, row)
            self._settle(doubts := list(still_seated(night, gone)))
            return Done(night, doubts)

    def end_night(self, night: int | None = None, partie: PartieRef = None) -> Done[Night]:
        """Mark an open night as over, and leave its parties as they are."""
        with self._database.writing() as session:
            row = self._open_night(session, partie, night)
            row.ended = True
            last_done.note(session, Activity.NIGHT_END, row.id)
            ended = load_night(session, row)
            too_early = Message("A night that is over takes no more draws or scores from phones.")
            self._settle(doubts := list(unfinished(ended, too_early)))
            return Done(ended, doubts)

    def start_clock(self, minutes: int, partie: PartieRef = None) -> Night:
        """Give the round this many minutes from now, or with 0 stop its clock."""
        if not 0 <= minutes <= MOST_MINUTES:
            raise IllegalError("A round's clock runs for up to {most} minutes.", most=MOST_MINUTES)
        with self._database.writing() as session:
            row = self._open_night(session, partie)
            row.ends_at = timestamp(-datetime.timedelta(minutes=minutes)) if minutes else None
            return load_night(session, row)

    def go_to_table(self, number: int, partie: PartieRef = None) -> Partie:
        """Resume a table of the latest round."""
        latest = self.night(partie=partie).rounds[-1]
        if not (found := [table.partie for table in latest.tables if table.number == number]):
            raise NotFoundError(
                "Round {round} has no table {number}.",
                "Use {words:or}.",
                round=latest.number,
                number=number,
                words=[table.number for table in latest.tables],
            )
        return self.resume(found[0]).result

    def _id_of(self, session: Session, partie: PartieRef) -> int | None:
        return partie.id if isinstance(partie, Partie) else partie or parties.current(session)

    def _night(self, session: Session, night: int | None, partie: PartieRef) -> NightRow:
        return nights.find(session, night, self._id_of(session, partie))

    def _open_night(
        self, session: Session, partie: PartieRef, night: int | None = None
    ) -> NightRow:
        if not nights.is_open(row := self._night(session, night, partie)):
            raise IllegalError(
                "Night {night} is over.", "`draw GAME PLAYER...` begins another.", night=row.id
            )
        return row
