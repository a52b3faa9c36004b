"""What a line at the prompt would put on a sheet. The preview and Enter both read it here."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from scorekeeper.core.errors import ScorekeeperError, UnreadableError, UnsaidError
from scorekeeper.core.points import is_points, plain_minus
from scorekeeper.core.text import listed, nearest, quoted
from scorekeeper.core.words import join
from scorekeeper.games.counted import SITS_OUT, is_positional
from scorekeeper.games.entry import Entry, Moment, UnfinishedHand
from scorekeeper.games.penalty import find_offence
from scorekeeper.games.registry import game_of
from scorekeeper.games.seating import AFTER
from scorekeeper.notation.entries import ReadLine, begins_entry, read_line
from scorekeeper.partie.checks import addition, check_open, validated
from scorekeeper.partie.line import Line
from scorekeeper.partie.sheet import Sheet
from scorekeeper.table.commands import Word
from scorekeeper.table.mode import TableMode


class Typed(NamedTuple):
    reading: ReadLine
    sheet: Sheet
    position: int | None = None
    """Set for a line in mid-sheet."""
    before: Sequence[str] = ()
    """The words before the entry, as in `edit 3`."""
    options: Sequence[str] = ()

    @property
    def moment(self) -> Moment:
        return self.sheet.moment(self.position)

    def line(self, entry: Entry) -> Line:
        """The line that the entry would make there, or a refusal."""
        if self.position is None:
            return addition(self.sheet, entry)[1]
        return validated(self.sheet.trying(entry, self.position))


def read_typed(mode: TableMode, words: Sequence[str]) -> Typed | None:
    """None if the words are some other command, or have an option that only the shell knows."""
    traits = mode.traits_of(words[0])
    is_placed = traits is not None and traits.takes == (Word.LINE, Word.ENTRY)
    if traits and not (traits.adds_line or is_placed):
        return None
    words, options, other = _without_options(words)
    if traits and (len(words) < 2 + is_placed or any(_is_option(word) for word in words)):
        return None
    partie = mode.partie if other is None else mode.book.partie(other)
    if partie is None:
        return None if traits else _refuse_beginning(mode, words)
    sheet = partie.sheet
    position, before = (sheet.position(words[1]), words[:2]) if is_placed else (None, [])
    try:
        if traits or other is not None:
            reading = read_line(words[len(before) :], sheet.moment(position), None)
        else:
            reading = _read_without_verb(mode, words, sheet)
    except ScorekeeperError as error:

        def whole(line: str) -> str:
            return " ".join(filter(None, (join(before), line, join(options))))

        error.mended = error.mended and whole(error.mended)
        if isinstance(error, UnsaidError):
            error.lines = {word: whole(line) for word, line in error.lines.items()}
        raise
    if reading.is_part:
        check_open(sheet)
    return Typed(reading, sheet, position, before, options)


def _read_without_verb(mode: TableMode, words: Sequence[str], sheet: Sheet) -> ReadLine:
    moment, table, side = sheet.moment(), sheet.table, mode.asked_side
    empty = game_of(table).notation.empty_hand
    hand = mode.hand if empty or mode.in_round else None
    if side is not None and hand and not table.is_whole_name(words[0].partition("=")[0]):
        try:
            return _read_answer(words, side, hand, moment)
        except ScorekeeperError as error:
            name = table.typed(table.sides[side][0])
            if error.mended and error.mended.removeprefix(name).count(" ") == 1:
                error.mended = error.mended.removeprefix(f"{name} ")
            # A whole hand may still be typed, but not over the answers of a round.
            whole = is_positional(words[0], table)
            if not begins_entry(words[0], table) or (whole and not _is_whole(mode, words, moment)):
                raise
    if not begins_entry(words[0], table):
        _refuse_beginning(mode, words)
    return read_line(words, moment, (hand or empty) if empty else None)


def _read_answer(words: Sequence[str], side: int, hand: UnfinishedHand, moment: Moment) -> ReadLine:
    table = moment.table
    is_number = len(words) == 1 and (is_points(words[0]) or plain_minus(words[0]) == SITS_OUT)
    if is_number or game_of(table).notation.empty_hand is None:
        return ReadLine(hand.with_number(side, " ".join(words), table), is_part=True)
    if words[0].lower() in game_of(table).notation.clause_words:
        return read_line(words, moment, hand)
    return read_line([table.names[table.sides[side][0]], *words], moment, hand)


def _is_whole(mode: TableMode, words: Sequence[str], moment: Moment) -> bool:
    has_answers = mode.in_round and len(mode.hands) > 1
    numbers = [word for word in words if is_positional(word, moment.table)]
    return not has_answers and len(numbers) == len(moment.table.playing)


def _without_options(words: Sequence[str]) -> tuple[list[str], list[str], int | None]:
    """The entry's words, its options, and the partie that they name."""
    plain, options, partie, rest = [], [], None, list(words)
    while rest:
        word = rest.pop(0)
        flag, _, value = word.partition("=")
        if flag == "--partie" and (number := value or "".join(rest[:1])).isdecimal():
            options += [word] if value else [word, rest.pop(0)]
            partie = int(number[:30])
        elif word == "--json":
            options.append(word)
        else:
            plain.append(word)
    return plain, options, partie


def _is_option(word: str) -> bool:
    return word.startswith("-") and word.lstrip("-")[:1].isalpha() and not word.startswith(AFTER)


def _refuse_beginning(mode: TableMode, words: Sequence[str]) -> NoReturn:
    """Refuse a first word that is no command, and no start of an entry either."""
    table, word = mode.table, "".join(words[:1])
    choices = [*(table.present if table else ()), *mode.commands]
    close, closer = nearest(word, choices), nearest(word, choices, cutoff=0.75)
    mended = join([closer[0], *words[1:]]) if len(closer) == 1 else None
    advice = f"Did you mean {listed(close, 'or')}?" if close else "`help` shows what to type."
    if table is None:
        advice += " No partie is being played: start one with `new`."
    elif offence := find_offence(words, table):
        mended = f"penalty {offence.key}" if offence.by_dealer else None
        advice = f"For a penalty, write `{mended or f'NAME {offence.key}'}`."
    raise UnreadableError(
        f"{quoted(word)} is neither a command nor a player here. {advice}", mended
    )
