"""Random nights keep the three rules of a fair ranking, which are worked out again here."""

from collections import Counter
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from scorekeeper.api import Scorebook, ScorekeeperError
from scorekeeper.night.draw import DrawOrder
from scorekeeper.scorebook.values import DrawOptions
from tests.runs import runs

NAMES = list("ABCDEFGHIJK")


class Club:
    """Does random things at one night, and remembers when each player sat down where."""

    def __init__(self, book, rng, game):
        self.book, self.rng, self.game = book, rng, game
        self.sat, self.left_over, self.clock, self.discarded = {}, {}, count(), []
        self.imported = []
        self.draw()

    def tables(self):
        return [table for each in self.book.night(1).rounds for table in each.tables]

    def a_table(self):
        return self.rng.choice(self.tables()[-3:]).partie

    def draw(self):
        rng = self.rng
        rank, size = rng.choice([None, "wins", "points"]), rng.choice([None, 4])
        options = DrawOptions(DrawOrder.MIXED, size, rng.randrange(99), rank=rank)
        if self.sat and rng.random() < 0.5:
            seated = dict(self.book.night(1).rounds[-1].seats)
            free = [name for name in [*NAMES, "W", "X", "Y", "Z"] if name not in seated]
            drawn = self.book.add_tables(rng.sample(free, min(len(free), 5)), options)
        else:
            drawn = self.book.draw(self.game, rng.sample(NAMES, rng.randint(8, 11)), options)
        for partie, _ in drawn.tables:
            self.left_over[partie] = drawn.sitting_out
        self.note_seats()
        return [partie for partie, _ in drawn.tables]

    def draw_and_take_it_back(self):
        def state():
            text = self.book.export().text()
            probe = DrawOptions(seed=1, dry_run=True)
            added = self.book.add_tables(list("PQRS"), probe)
            return self.book.night(1), text, added.first_table

        before = state()
        self.book.discard([range(each, each + 1) for each in self.draw()])
        assert state() == before

    def import_a_late_table(self):
        """Seat latecomers on another laptop while this one may draw too, and import them."""
        file = self.book.path.with_name(f"laptop-{next(self.clock)}.partie")
        self.book.export().save(file)
        with Scorebook(file.with_suffix(".db"), yes=True) as other:
            other.import_file(file)
            seated = dict(other.night(1).rounds[-1].seats)
            free = [name for name in [*NAMES, "W", "X", "Y", "Z"] if name not in seated]
            [(late, sheet)] = other.add_tables(free[:4]).tables
            other.record(["final", *(f"{900 + side}" for side in sheet.table.playing)], late)
            left_over = other.night(1).rounds[-1].sitting_out
            other.export().save(file, force=True)
        if self.rng.random() < 0.5:
            self.draw()
        [imported] = self.book.import_file(file).parties
        self.left_over[imported.partie] = left_over
        self.imported.append(imported.partie)

    def swap(self):
        partie = self.book.partie(self.a_table())
        old = self.rng.choice(partie.sheet.table.present)
        self.book.record(["swap", old, self.rng.choice(NAMES)], partie.id)

    def join(self):
        self.book.record(["join", self.rng.choice(NAMES)], self.a_table())

    def amend(self):
        partie = self.book.partie(self.a_table())
        names = partie.sheet.opening.table.present
        self.book.amend([self.rng.choice(NAMES), *names[1:]], partie=partie.id)

    def finish(self):
        partie = self.book.partie(self.a_table())
        scores = [str(self.rng.randrange(2000)) for _ in partie.sheet.table.playing]
        self.book.record(["final", *scores], partie.id)

    def abandon(self):
        self.book.end(abandon=True, partie=self.a_table())

    def discard(self):
        if len(self.tables()) > 1:
            self.discarded.append(partie := self.a_table())
            self.book.discard([range(partie, partie + 1)])

    def resume(self):
        if self.discarded:
            self.book.resume(self.discarded.pop(0))

    def note_seats(self):
        for table in self.tables():
            sides, before = table.standings.sides, self.sat.get(table.partie, {})
            everyone = [name for side in sides for name in (*side.players, *side.former)]
            self.sat[table.partie] = {n: before.get(n) or 1 + next(self.clock) for n in everyone}

    def expected(self):
        """Give each player's parties, points and rounds sat out."""
        parties, points, sat_out = Counter(), Counter(), Counter()
        for each in self.book.night(1).rounds:
            states = [table.standings.state for table in each.tables]
            seats = [
                (self.sat[table.partie][name], name, table.standings.state, side.score)
                for table in each.tables
                for side in table.standings.sides
                for name in side.players
                if table.standings.state != "abandoned"
            ]
            first = {name: rest for _, name, *rest in sorted(seats, reverse=True)}
            for name, (state, score) in first.items():
                parties[name] += state == "finished"
                points[name] += score if state == "finished" else 0
            if "finished" in states and "open" not in states:
                out = {name for table in each.tables for name in self.left_over[table.partie]}
                sat_out.update(out.difference(*(self.sat[table.partie] for table in each.tables)))
        return {name: (parties[name], points[name], sat_out[name]) for name in +parties + sat_out}


@pytest.mark.parametrize("seed", range(runs(quick=2, full=6)))
def test_a_random_night_is_ranked_fairly_and_the_same_everywhere(tmp_path, seed):
    rng = Random(seed)
    with Scorebook(tmp_path / "club.db", yes=True) as book:
        club = Club(book, rng, ["tally", "klaverjassen"][seed % 2])
        deeds = [club.draw, club.draw_and_take_it_back, club.join, club.amend, club.abandon]
        deeds += [
            club.import_a_late_table,
            club.import_a_late_table,
            club.discard,
            club.resume,
            *[club.swap] * 3,
            *[club.finish] * 4,
        ]
        for step in range(runs(quick=20, full=40)):
            with suppress(ScorekeeperError):  # As for a swap at a finished table.
                rng.choice(deeds)()
            club.note_seats()
            night = book.night(1)
            ranked = {row.player: (row.parties, row.points, row.sat_out) for row in night.ranking}
            assert ranked == club.expected()
            assert book.nights()[0].ranking == book.board().nights[0].ranking == night.ranking
            for each in night.rounds:
                assert len({table.number for table in each.tables}) == len(each.tables)
            if step % 10 == 9:
                book.export().save(file := tmp_path / f"{step}.partie")
                book.import_file(file)
                assert book.night(1) == night
                with Scorebook(tmp_path / f"{step}.db") as other:
                    other.import_file(file)
                    copy = other.night(1)
                assert (copy.ranking, copy.present) == (night.ranking, night.present)
    assert club.imported
