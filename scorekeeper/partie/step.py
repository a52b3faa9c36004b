"""The step works out what a line would do to a sheet. Every front end takes it, and it is pure."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.core.cards import ENGLISH, CardLanguage, Cards
from scorekeeper.core.doubts import Choice, Doubt
from scorekeeper.core.errors import ScorekeeperError, StaleError
from scorekeeper.core.keywords import local_word
from scorekeeper.core.messages import Message
from scorekeeper.core.points import is_points
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Entry, Moment, UnfinishedHand
from scorekeeper.engine.format import Parsed
from scorekeeper.engine.scoring import PART, Verb
from scorekeeper.engine.table import Table
from scorekeeper.notation.localised import localised
from scorekeeper.notation.seating import StoredName
from scorekeeper.notation.spoken import as_line, as_typed
from scorekeeper.partie.checks import addition, check_open, validated, with_known_arrivals
from scorekeeper.partie.doubts import correction_doubts, game_doubts
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.line import Line
from scorekeeper.partie.readings import (
    LineContext,
    Translation,
    first_legal,
    readings_of,
)
from scorekeeper.partie.request import Request
from scorekeeper.partie.sheet import Sheet


class Waiting(NamedTuple):
    """The line was a part, and the hand waits for more."""

    hand: UnfinishedHand
    doubts: Sequence[Doubt] = ()


class Complete(NamedTuple):
    """The line is ready to go on the sheet."""

    change: LineChange
    line: Line
    hand: UnfinishedHand | None = None
    """The hand that the line completes, if it was the last part."""
    doubts: Sequence[Doubt] = ()


StepResult = Waiting | Complete


def step(
    sheet: Sheet, parts: UnfinishedHand | None, request: Request, stored_name: StoredName = str
) -> StepResult:
    """Work out what a request comes to, given the `parts` that are in, or raise a refusal.

    Each line that its doubts or its refusal offer is a whole command.
    """
    position = None if request.action is Action.ADD else sheet.position(request.label)
    old = sheet.lines[position or 0].entry if request.action is Action.EDIT else None
    context = LineContext(sheet.moment(position), parts, old, stored_name)
    table = context.moment.table
    misread = list(_cards_or_points(request, table))

    def accept(parsed: Parsed, translation: Translation) -> StepResult:
        judge = _Judge(sheet, position, context, request, translation)
        result = judge.result_of(parsed)
        return result._replace(doubts=[*judge.letters_in_doubt(result), *result.doubts])

    def as_commands(choices: Iterable[Choice]) -> list[Choice]:
        return [_as_command(choice, request, table) for choice in choices]

    try:
        result = first_legal(readings_of(request, context), context.moment, accept)
    except ScorekeeperError as refusal:
        for doubt in () if refusal.choices else misread:
            refusal.cause, refusal.choices = doubt.said + refusal.cause, doubt.likelier
        refusal.choices = as_commands(refusal.choices)
        if refusal.suggested_line and request.label:  # By itself it would add a line.
            line = f"{local_word(request.action)} {request.label} {refusal.suggested_line}"
            refusal.advice = Message("Did you mean `{line}`?", line=line)
        raise
    doubts = [d._replace(likelier=as_commands(d.likelier)) for d in (*misread, *result.doubts)]
    return result._replace(doubts=doubts)


class _Judge(NamedTuple):
    """Applies the rules to a line that has been understood, and finds the doubts about it."""

    sheet: Sheet
    position: int | None
    """Where on the sheet the line goes, or None for the end."""
    context: LineContext
    request: Request
    translation: Translation

    def result_of(self, parsed: Parsed) -> StepResult:
        hand, is_part = parsed
        if isinstance(hand, Entry):
            return self._whole_entry(hand)
        moment = self._moment
        if is_part:
            self._check_part_is_in_time()
        try:
            hand.check(moment)
            if hand.missing(moment) and (is_part or self.request.is_unfinished):
                return Waiting(hand, game_doubts([hand], moment, self.context.parts))
            entry = hand.finish(moment)
        except ScorekeeperError as refusal:
            refusal.choices = [self._with_part(hand, each, is_part) for each in refusal.choices]
            refusal.proposal = hand if refusal.choices else None
            raise
        return self._whole_entry(entry, hand)._replace(hand=hand if is_part else None)

    def letters_in_doubt(self, result: StepResult) -> Iterator[Doubt]:
        """Doubt cards that were read as English, and score otherwise in the reader's letters."""
        (words, used), own = self.translation, self.context.moment.table.cards
        if self.request.letters or used is own or not (found := _ambiguous_cards(words, own)):
            return
        with suppress(ScorekeeperError):
            request = self.request._replace(words=words, letters=own)
            local = step(self.sheet, self.context.parts, request, self.context.stored_name)
            if self._points(local) != self._points(result):
                word, english, meant = found
                one, other = own.spell(english, " "), own.spell(meant, " ")
                said = Message(
                    "{word:q} is read in English letters, as {one}, and could be {other}.",
                    word=word,
                    one=one,
                    other=other,
                )
                plus = "+" * any(f"+{word}" in each for each in words)
                apart = Choice([plus + card for card in other.split()], replaces=plus + word)
                yield Doubt("letters", said, [apart])

    @property
    def _moment(self) -> Moment:
        """The moment of the line, at a table that has the letters which it was typed in."""
        moment = self.context.moment
        return moment._replace(table=moment.table.with_cards(self.translation.letters))

    def _check_part_is_in_time(self) -> None:
        check_open(self.sheet)
        then, now = self.request.hand, self.context.moment.hand
        if then not in (None, now):
            raise StaleError(
                "That part was begun for hand {then}, and this is hand {now}.",
                "If it still applies, enter it again.",
                then=then,
                now=now,
            )

    def _whole_entry(self, entry: Entry, hand: UnfinishedHand | None = None) -> Complete:
        moment, (_, parts, old, _) = self._moment, self.context
        entry, parts = entry.as_meant(moment.table), parts if self.position is None else None
        if parts:
            parts.check_replacement(entry, moment.table)
        change, line = self._placed(entry)
        typed = line._replace(before=line.before._replace(table=moment.table))
        # What a correction would lose comes first, so that keeping it is the first answer.
        doubts = [*correction_doubts(old, typed, self.translation.words)] if old else []
        doubts += game_doubts([hand, line.entry], typed.before, old or parts)
        return Complete(change, line, doubts=doubts)

    def _placed(self, entry: Entry) -> tuple[LineChange, Line]:
        """Check the entry at its place on the sheet."""
        sheet, position, action = self.sheet, self.position, self.request.action
        if position is None:
            return addition(sheet, entry)
        if entry.arrivals:
            entry = with_known_arrivals(sheet, entry, position, replaces=action is Action.EDIT)
        line = validated(sheet.trying(entry, position))
        return LineChange(action, position, line.label, entry), line

    def _with_part(self, hand: UnfinishedHand, choice: Choice, is_part: bool) -> Choice:
        """Turn a choice that is one more part into the whole line, with that part in it."""
        stored = self.context.parts.typed if self.context.parts and is_part else []
        whole = hand.plus([[*choice.words]], self._moment.table)
        clauses = [clause for clause in whole.typed if clause not in stored]
        return choice._replace(words=[PART if is_part else Verb.HAND, *as_line(None, clauses)])

    def _points(self, result: StepResult) -> Sequence[int | None]:
        if isinstance(result, Complete):
            return result.line.points
        sides = result.hand.so_far(self._moment.table)
        return tuple([sum(item.points for item in side.items) for side in sides])


def _as_command(choice: Choice, request: Request, table: Table) -> Choice:
    """Write an offered entry as the whole command, in the language of the request."""
    if choice.replaces:
        return choice._replace(settles=True)
    line = as_typed(choice.words)
    command = [request.action.value, request.label] if request.label else []
    if not request.letters:
        line, command[:1] = localised(line, table), map(local_word, command[:1])
    return choice._replace(words=[*command, *split(line)], settles=True)


def _cards_or_points(request: Request, table: Table) -> Iterator[Doubt]:
    """Doubt a seat's lone number, such as 777, which could be a meld as well."""
    if request.asked and len(request.words) == 1:
        [word] = request.words
        if is_points(word) and table.format.could_be_melds(word, table):
            cards = [PART, table.side_names[request.asked.whom.side], word]
            said = Message("{word:q} is read as points, and could be cards.", word=word)
            yield Doubt("cards", said, [Choice(cards, Message("cards"), "c")])


def _ambiguous_cards(
    words: Sequence[str], letters: CardLanguage
) -> tuple[str, Cards, Cards] | None:
    """Find a word that is some cards in English letters, and other cards in these letters."""
    for word in filter(None, re.split(r"[\s,+:]+", " ".join(words))):
        english, local = ENGLISH.find(word), letters.find(word)
        if english and local and english != local:
            return word, english, local
    return None
