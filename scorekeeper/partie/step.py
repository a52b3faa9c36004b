"""The step works out what a line would do to a sheet. Every front end takes it, and it is pure."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.core.cards import ENGLISH, CardLanguage, Cards
from scorekeeper.core.errors import ScorekeeperError, StaleError
from scorekeeper.core.messages import Message, tr
from scorekeeper.core.points import is_points
from scorekeeper.core.words import split
from scorekeeper.engine.entry import Choice, Entry, Question, UnfinishedHand
from scorekeeper.engine.facts.entry import Facts
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import game_of
from scorekeeper.notation.entries import Parsed, write_entry
from scorekeeper.notation.seating import StoredName
from scorekeeper.notation.spoken import as_line
from scorekeeper.partie.checks import addition, check_open, validated, with_known_arrivals
from scorekeeper.partie.journal import Action, LineChange
from scorekeeper.partie.line import Line
from scorekeeper.partie.readings import (
    Context,
    MissingWordError,
    Translation,
    first_legal,
    readings_of,
)
from scorekeeper.partie.request import Confirmed, FrontEnd, Request
from scorekeeper.partie.sheet import Sheet


class Waiting(NamedTuple):
    """The line was a part, and the hand waits for more."""

    hand: UnfinishedHand
    doubt: Message | None = None
    """A warning about the parts, or that the cards may have been meant in other letters."""


class Complete(NamedTuple):
    """The line is ready to go on the sheet."""

    change: LineChange
    line: Line
    hand: UnfinishedHand | None = None
    """The hand that the line completes, if it was the last part."""
    doubt: Message | None = None
    """A warning that a correction drops something, or that other card letters were meant."""


StepResult = Waiting | Complete | Question[Request]
"""Each choice of a question is a request that does not raise it again."""


def step(
    sheet: Sheet,
    parts: UnfinishedHand | None,
    request: Request,
    front_end: FrontEnd = FrontEnd.SHELL,
    stored_name: StoredName = str,
) -> StepResult:
    """Work out what a request comes to, given the `parts` that are in, or raise a refusal."""
    position = None if request.action is Action.ADD else sheet.position(request.label)
    old = sheet.lines[position or 0].entry if request.action is Action.EDIT else None
    context = Context(sheet.moment(position), parts, old, stored_name)
    table = context.moment.table
    if question := _cards_or_points(request, table):
        return question

    def accept(parsed: Parsed, translation: Translation) -> StepResult:
        english = request._replace(words=translation.words, letters=translation.letters)
        judge = _Judge(sheet, position, context, english, front_end)
        result = judge.result_of(parsed)
        is_guessed = not request.letters and translation.letters is not table.cards
        return judge.with_letters_in_doubt(result) if is_guessed else result

    try:
        return first_legal(readings_of(request, context), context.moment, accept)
    except MissingWordError as error:
        if front_end is FrontEnd.SHELL:
            raise
        return _which_rank(error, request, table)


class _Judge(NamedTuple):
    """Applies the rules to a line that has been understood, and finds what to ask about it."""

    sheet: Sheet
    position: int | None
    """Where on the sheet the line goes, or None for the end."""
    context: Context
    request: Request
    """The request in English, with its letters."""
    front_end: FrontEnd

    def result_of(self, parsed: Parsed) -> StepResult:
        hand, is_part = parsed
        if isinstance(hand, Entry):
            return self._whole_entry(hand)
        moment = self.context.moment._replace(table=self._table)
        if is_part:
            self._check_part_is_in_time()
        hand.check(moment)
        waits = bool(hand.missing(moment))
        may_ask = self.front_end is not FrontEnd.SHELL and (is_part or not waits)
        if may_ask and (question := hand.question(moment)):
            return self._about_the_hand(question, is_part)._replace(hand=hand)
        if waits and (is_part or self.front_end is FrontEnd.PREVIEW):
            return Waiting(hand, None if self._was_warned_of(hand) else hand.warning(moment))
        result = self._whole_entry(hand.finish(moment))
        return result._replace(hand=hand) if is_part and isinstance(result, Complete) else result

    def with_letters_in_doubt(self, result: StepResult) -> StepResult:
        """Ask or warn where cards that were read as English score otherwise in local letters."""
        english, letters = self.request, self.context.moment.table.cards
        if not (ambiguous := _ambiguous_cards(english.words, letters)):
            return result
        local = english._replace(letters=letters)
        with suppress(ScorekeeperError):
            if self._points(english) != self._points(local):
                word, *readings = ambiguous
                one, other = (letters.spell(cards, " ") for cards in readings)
                places = {"word": word, "one": one, "other": other}
                if self.front_end is not FrontEnd.SHELL or isinstance(result, Question):
                    choices = [Choice(one, english, "1"), Choice(other, local, "2")]
                    return Question(Message("Is {word:q} {one}, or {other}?", **places), choices)
                doubt = Message(
                    "{word:q} was read in English letters, as {one}. If you meant {other}, `undo` "
                    "it and type the cards apart.",
                    **places,
                )
                return result._replace(doubt=doubt)
        return result

    @property
    def _table(self) -> Table:
        table = self.context.moment.table
        return table.with_cards(self.request.letters or table.cards)

    def _was_warned_of(self, hand: UnfinishedHand | Entry) -> bool:
        """Tell whether the parts that are in have drawn the same warning, as bids do at once."""
        moment, parts = self.context.moment, self.context.parts
        old = parts.warning(moment) if parts and self.position is None else None
        return old is not None and str(old) == str(hand.warning(moment))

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

    def _whole_entry(self, entry: Entry) -> Complete | Question[Request]:
        confirmed, moment = self.request.confirmed, self.context.moment
        if self.front_end not in (FrontEnd.PROMPT, FrontEnd.PHONE):
            confirmed = Confirmed.EVERYTHING
        if confirmed is Confirmed.NOTHING and entry.fits(moment.table):
            question = self._about_the_entry(entry.question(moment))
            if question and any(self._is_legal(choice.value) for choice in question.choices):
                return question
        if self.context.parts and self.position is None:
            self.context.parts.check_replacement(entry, moment.table)
        complete = self._placed(entry)
        line = complete.line
        if isinstance(entry, Facts) and self._was_warned_of(entry):
            return complete
        loss = self._loss(line)
        if confirmed < Confirmed.EVERYTHING and (
            warning := loss or line.entry.warning(line.before)
        ):
            sure = self.request._replace(confirmed=Confirmed.EVERYTHING)
            text = Message("{warning} Record it anyway?", warning=warning)
            return Question(text, [Choice(tr("yes, record it"), sure, "y")])
        return complete._replace(doubt=loss) if self.front_end is FrontEnd.SHELL else complete

    def _loss(self, line: Line) -> Message | None:
        """Say what a typed correction may lose by mistake. A phone's form shows the whole line."""
        old = self.context.old
        if old is None or self.front_end is FrontEnd.PHONE:
            return None
        if old.verb is Verb.HAND and line.entry.verb is not Verb.HAND and not line.won:
            return Message(
                "This takes the place of the line that closes hand {number}, which then runs on "
                "into the next. `insert {number} ...` adds to a hand.",
                number=line.before.hand,
            )
        return line.entry.warning_in_place_of(old, line.before.table)

    def _placed(self, entry: Entry) -> Complete:
        """Check the entry at its place on the sheet."""
        sheet, position, action = self.sheet, self.position, self.request.action
        if position is None:
            return Complete(*addition(sheet, entry))
        if entry.arrivals:
            entry = with_known_arrivals(sheet, entry, position, replaces=action is Action.EDIT)
        line = validated(sheet.trying(entry, position))
        return Complete(LineChange(action, position, line.label, entry), line)

    def _about_the_entry(self, question: Question[Entry] | None) -> Question[Request] | None:
        if question is None:
            return None
        answered = self.request._replace(asked=None, confirmed=Confirmed.MEANING)
        choices = [
            Choice(label, answered._replace(words=split(write_entry(entry, self._table))), keys)
            for label, entry, keys in question.choices
        ]
        return Question(question.text, choices)

    def _about_the_hand(
        self, question: Question[UnfinishedHand], is_part: bool
    ) -> Question[Request]:
        parts = self.context.parts
        stored = parts.typed if parts and is_part else []

        def request_for(hand: UnfinishedHand) -> Request:
            clauses = [clause for clause in hand.typed if clause not in stored]
            words = as_line(None if is_part else Verb.HAND, clauses)
            return self.request._replace(words=words, asked=None)

        choices = [Choice(label, request_for(hand), keys) for label, hand, keys in question.choices]
        return Question(question.text, choices)

    def _is_legal(self, request: Request) -> bool:
        try:
            step(self.sheet, None, request, self.front_end)
        except ScorekeeperError:
            return False
        return True

    def _points(self, request: Request) -> Sequence[int | None]:
        """Work out what each side would earn, without asking anything."""
        front_end = self.front_end if self.front_end is FrontEnd.PREVIEW else FrontEnd.SHELL
        result = step(self.sheet, self.context.parts, request, front_end, self.context.stored_name)
        if isinstance(result, Complete):
            return result.line.points
        sides = result.hand.so_far(self._table) if result.hand else ()
        return tuple([sum(item.points for item in side.items) for side in sides])


def _cards_or_points(request: Request, table: Table) -> Question[Request] | None:
    """Ask about a seat's lone number, such as 777, which could be a meld as well."""
    if not request.asked or request.confirmed > Confirmed.NOTHING or len(request.words) != 1:
        return None
    [word] = request.words
    if not (is_points(word) and game_of(table).notation.could_be_melds(word, table)):
        return None
    as_cards = request._replace(words=[table.side_names[request.asked.whom.side], word], asked=None)
    as_points = request._replace(confirmed=Confirmed.MEANING)
    choices = Choice(tr("cards"), as_cards, "c"), Choice(tr("points"), as_points, "p")
    return Question(Message("Is {word:q} cards or points?", word=word), choices)


def _which_rank(error: MissingWordError, request: Request, table: Table) -> Question[Request]:
    """Offer the ranks that would complete a line, in the letters that the reader uses."""
    choices = []
    for word, words, _ in error.question.choices:
        rank = table.cards.spell(error.letters.parse(word))
        completed = request._replace(words=words, letters=error.letters)
        choices.append(Choice(rank, completed, "t" if rank == "10" else rank.lower()))
    return Question(error.question.text, choices)


def _ambiguous_cards(
    words: Sequence[str], letters: CardLanguage
) -> tuple[str, Cards, Cards] | None:
    """Find a word that is some cards in English letters, and other cards in these letters."""
    for word in filter(None, re.split(r"[\s,+:]+", " ".join(words))):
        english, local = ENGLISH.find(word), letters.find(word)
        if english and local and english != local:
            return word, english, local
    return None
