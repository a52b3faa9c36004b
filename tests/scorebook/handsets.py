"""Phones without a browser, which speak the pages' protocol to a scorebook."""

from itertools import count

from scorekeeper.partie.seen import SeenToken, line_ids
from scorekeeper.scorebook.taps.values import Job, Tap
from scorekeeper.views.wording import taps

_IDS = count(1)


class Handset:
    """One player's phone. It sees the table only when it looks."""

    def __init__(self, book, name):
        self.book, self.name = book, name
        self.look()

    def look(self):
        tonight = self.book.board()
        self.partie = tonight.table_of(self.name)
        self.seen = str(SeenToken.of(self.partie, tonight.epoch)) if self.partie else ""
        return self

    def tap(self, job=Job.HAND, *, ahead=0, replaces=(), **fields):
        """Make a tap without sending it. An underscore in a field's name stands for a hyphen."""
        filled = {name.replace("_", "-"): str(value) for name, value in fields.items()}
        about = self.name, self.partie and self.partie.id, self.seen, ahead, replaces
        return Tap(str(next(_IDS)), f"phone of {self.name}", Job(job), filled, *about)

    def send(self, job=Job.HAND, **fields):
        """Send a tap, and look at what came of it."""
        self.book.take(tap := self.tap(job, **fields))
        self.look()
        return tap

    def line(self, label):
        return line_ids(self.partie)[self.partie.sheet.position(label)].origin

    @property
    def pending(self):
        return [each for each in self.book.pending() if each.tap.by == self.name]

    @property
    def asked(self):
        return next((each for each in self.pending if each.question), None)

    @property
    def question(self):
        return " ".join(taps.question(asked)) if (asked := self.asked) else None

    @property
    def answers(self):
        """The taps that answer the question, by what their buttons say."""
        asked = self.asked
        return {
            taps.answer(each, asked, self.partie)[0]: self.tap(
                Job.ANSWER, about=asked.tap.id, choice=each.key
            )
            for each in asked.answers
        }

    def answer(self, label):
        self.book.take(self.answers[label])
        self.look()

    def cancel(self):
        self.send(Job.WITHDRAW, replaces=[self.asked.tap.id])
