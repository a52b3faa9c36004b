"""Reads and writes partie files, which hold the lines that a table would type."""

import datetime
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scorekeeper.core.dates import check_unambiguous, parse_date
from scorekeeper.core.errors import (
    Fault,
    FaultyFileError,
    IllegalError,
    ScorekeeperError,
    UnreadableError,
)
from scorekeeper.core.messages import Message
from scorekeeper.core.text import digest, nearest, normalise
from scorekeeper.core.words import join, split
from scorekeeper.engine.entry import UnfinishedHand
from scorekeeper.engine.format import PartStyle
from scorekeeper.engine.scoring import Stop, Verb
from scorekeeper.engine.table import Table
from scorekeeper.exchange.draft import Draft, ReadFile
from scorekeeper.exchange.file_games import FileGames, as_exported, definition_for, stated_rules
from scorekeeper.exchange.night_lines import (
    NIGHT_FLAGS,
    PLACE_FLAGS,
    parse_night,
    parse_place,
    write_night,
    write_place,
)
from scorekeeper.exchange.report import ImportOptions, Progress
from scorekeeper.exchange.source import (
    EXPORTED,
    MOST_ENTRIES,
    MOST_HANDS,
    TOO_MANY_ENTRIES,
    TOO_MANY_HANDS,
)
from scorekeeper.games.catalogue import Catalogue
from scorekeeper.games.house_rules import with_rules
from scorekeeper.games.registry import KINDS, TALLY
from scorekeeper.night.night import NightHeading
from scorekeeper.notation.entries import begins_entry, write_entry
from scorekeeper.notation.flags import split_flags
from scorekeeper.partie.checks import SheetBuilder
from scorekeeper.partie.partie import Partie
from scorekeeper.partie.readings import parse_in_english
from scorekeeper.partie.setups import (
    Options,
    count_players,
    parse_uid,
    seated,
    write_setup,
)
from scorekeeper.partie.sheet import Sheet

_FORMATS = ("1", "2", "3", "4")
"""The file formats. The second adds nights and `final` lines, the third facts, teams and
the settings of a night, and the fourth stand-ins.
"""
_FORMAT_LINE = re.compile(rf"{EXPORTED} (\S+)")
_NEW_LINE = re.compile(r"\s*new\s+(\S+)\s", re.IGNORECASE)
_GAME_LINE = re.compile(r"\s*games\s+add\s", re.IGNORECASE)
_NO_ENTRY = re.compile(r"\s*(?:#|$|end(?:\s+--abandon)?\s*$|games\s+add\s)", re.IGNORECASE)
_ENDS = {("end",): Stop.ENDED, ("end", "--abandon"): Stop.ABANDONED}
_FLAGS = ("--dealer", "--date", "--note", "--rule", "--uid")


def write_parties(
    parties: Iterable[Partie],
    games: Catalogue,
    nights: Mapping[int, NightHeading],
) -> Iterator[str]:
    """Write a partie file piece by piece, with the games and nights that its parties need."""
    yield f"{EXPORTED} {_FORMATS[-1]}\n"
    defined, begun = set(KINDS), set()
    for partie in parties:
        setup = partie.sheet.setup
        if setup.game_name not in defined:
            defined.add(setup.game_name)
            game = definition_for(setup, games)
            rules = (word for rule in game.rule_words for word in ("--rule", rule))
            yield f"\n{join(['games', 'add', game.name, '--like', game.like, *rules])}\n"
        new, *lines = write_lines(partie.sheet)
        if partie.drawn and (night := nights.get(partie.drawn.night)):
            new += f" {write_place(night, partie.id, partie.drawn)}"
            if night.uid not in begun:
                begun.add(night.uid)
                yield f"\n{write_night(night)}\n"
        yield "\n".join([f"\n{new} --uid {partie.uid}", *lines, ""])


def write_lines(sheet: Sheet) -> list[str]:
    """Write a partie's `new` line without its uid, then each entry, and then any `end`."""
    return [
        f"new {write_setup(sheet.setup, stated_rules(sheet.setup))}",
        *(write_entry(line.entry, line.before.table.in_english()) for line in sheet.lines),
        *(" ".join(words) for words, stop in _ENDS.items() if stop is sheet.stop),
    ]


def is_partie_file(lines: Sequence[str], games: Catalogue) -> bool:
    """Tell a partie file from a score sheet by its contents, since both can end in .txt."""
    named = (match[1] for line in lines if (match := _NEW_LINE.match(line)))
    return (
        lines[0].startswith(EXPORTED)
        or any(games.named(game) or nearest(game, KINDS, cutoff=0.75) for game in named)
        or any(map(_GAME_LINE.match, lines))
    )


def read_parties(
    lines: Sequence[str], options: ImportOptions, games: Catalogue, progress: Progress
) -> ReadFile:
    """Parse and check a whole partie file, or refuse it with all its faults."""
    _check_readable(lines[0], options)
    _check_lengths(lines)
    reader = _Reader(games, options.date)
    for number, line in enumerate(lines, 1):
        progress(Message("Reading"), number, len(lines))
        try:
            if words := split(line):
                reader.read(number, words)
        except ScorekeeperError as error:
            reader.faults.append(Fault(number, error.said))
    reader.finish()
    if reader.faults:
        raise FaultyFileError(reader.faults)
    notes = [Message("Read as a partie file.")]
    if new := reader.games.new:
        notes.append(Message("It defines {names:and}.", names=(game.name for game in new)))
    notes += (
        Message(
            "The file's {old} is another game than the one played here, so it comes in as {new}.",
            old=old,
            new=name,
        )
        for old, name in reader.games.renamed.items()
    )
    return ReadFile(reader.drafts, notes, reader.games.new)


def _check_readable(first_line: str, options: ImportOptions) -> None:
    if (match := _FORMAT_LINE.match(first_line)) and match[1] not in _FORMATS:
        raise UnreadableError(
            "This partie file is format {match:q}, which needs a newer release.", match=match[1]
        )
    for_sheets = options._replace(date=None, encoding=None, rename=(), rules=tuple(options.rules))
    if for_sheets != ImportOptions():
        raise UnreadableError(
            "This is a partie file, which says all of that itself.",
            "Only --date, --encoding, --rename, --as-new, --replace and --dry-run apply.",
        )
    if options.date:
        parse_date(options.date, datetime.date.today())


def _check_lengths(lines: Sequence[str]) -> None:
    """Refuse an overlong partie before any of it is scored. One that was exported is let in."""
    begun, entries = 0, 0.0
    for number, line in enumerate(lines, 1):
        if _NEW_LINE.match(line):
            begun, entries = number, -math.inf if " --uid " in line else 0
        elif not _NO_ENTRY.match(line) and (entries := entries + 1) > MOST_ENTRIES:
            raise FaultyFileError([Fault(begun or 1, TOO_MANY_ENTRIES)])


class _Partie:
    """One partie of a file, as far as it has been read."""

    def __init__(
        self,
        number: int,
        words: Sequence[str],
        games: Catalogue,
        default_date: str | None,
        faults: list[Fault],
        nights: Mapping[str, NightHeading],
    ) -> None:
        self.faults = faults
        players, flags = split_flags(words, "new", (*_FLAGS, *PLACE_FLAGS))
        if not players:
            raise UnreadableError("`new` needs a game and its players.")
        dealer, date, note, _, uid = (flags[flag][-1] if flags[flag] else None for flag in _FLAGS)
        check_unambiguous(date or "", datetime.date.today())
        named, players = games.find(players[0]), players[1:]
        game = (as_exported if uid else with_rules)(
            named.usual(count_players(players)), flags["--rule"]
        )
        options = Options(dealer, date or default_date, note)
        setup = seated(named.name, game, players, options, datetime.date.today())
        self.number, self.place = number, parse_place(flags, nights, setup)
        self.writer = SheetBuilder(Table(setup), is_exported=uid is not None)
        self.uid = None if uid is None else parse_uid(uid)
        self.own_date = setup.date.isoformat() if date else None
        self.dated = bool(date or default_date)
        self.digests: list[str] = []
        self.stop: Stop | None = None
        self.hand: UnfinishedHand | None = None
        self.hand_line = 0

    def add(self, number: int, words: Sequence[str]) -> None:
        if self.stop:
            raise IllegalError("This comes after the partie's `end`.", "Is a `new` line missing?")
        moment = self.writer.moment
        table = moment.table
        if not begins_entry(words[0], table):
            raise UnreadableError(
                "Expected new, {verb}, end or a player, found {word:q}.",
                "Other commands cannot run from a file.",
                verb=", ".join(Verb),
                word=words[0],
            )
        notation = table.format
        takes_parts = notation.part_style is PartStyle.CLAUSES
        parsed = parse_in_english(
            words, moment, (self.hand or notation.empty_hand) if takes_parts else self.hand
        )
        so_far, self.hand = self.hand, None
        if parsed.is_part and isinstance(hand := parsed.value, UnfinishedHand):
            if hand.missing(moment):
                hand.check(moment)
                self.hand, self.hand_line = hand, number
                return
            words = [Verb.HAND, *(word for clause in hand.typed for word in (*clause, ","))]
        elif so_far:
            self.faults.append(self._unfinished(so_far))
        entry = parsed.finished(moment)
        self.writer.add(entry, number, parsed.value)
        self.digests.append(digest(" ".join([*table.side_names, *words]).casefold()))

    def _unfinished(self, hand: UnfinishedHand) -> Fault:
        """Give the fault of a hand that was begun in parts and never completed."""
        try:
            hand.finish(self.writer.moment).check(self.writer.moment)
        except ScorekeeperError as error:
            return Fault(self.hand_line, error.said)
        return Fault(self.hand_line, Message("The hand is not complete."))

    def draft(self) -> Draft:
        if self.hand:
            self.faults.append(self._unfinished(self.hand))
        sheet = self.writer.sheet(self.stop)
        return Draft(
            self.number,
            sheet,
            self.own_date,
            self.digests,
            self.uid,
            self.dated,
            self.place,
            self.writer.doubts,
            self.uid is not None,
        )


class _Reader:
    def __init__(self, games: Catalogue, default_date: str | None) -> None:
        self.games = FileGames(games)
        self.drafts: list[Draft] = []
        self.faults: list[Fault] = []
        self._default_date = default_date
        self._partie: _Partie | None = None
        self._begun = False
        self._undefined: set[str] = set()
        """The games whose `games add` is at fault, so that their parties cannot be judged."""
        self._nights: dict[str, NightHeading] = {}

    def read(self, number: int, words: Sequence[str]) -> None:
        verb, partie = words[0].lower(), self._partie
        if verb == "new" or (verb == "night" and "--uid" in words):
            words = [
                verb,
                *(self.games.renamed.get(normalise(w), w) for w in words[1:2]),
                *words[2:],
            ]
        if verb == "new":
            self.finish()
            self._begun = True
            if normalise("".join(words[1:2])) in self._undefined:
                return
            self._partie = _Partie(
                number,
                words[1:],
                self.games.catalogue,
                self._default_date,
                self.faults,
                self._nights,
            )
        elif verb == "night" and "--uid" in words:  # Without that, it may be a player's name.
            night = parse_night(*split_flags(words[1:], "night", NIGHT_FLAGS), self.games.catalogue)
            self._nights[night.uid] = night
        elif verb == "games" and "".join(words[1:2]).lower() == "add":
            self._define(words[2:])
        elif not self._begun:
            raise UnreadableError(
                "Expected `new GAME PLAYER...` first, found {word:q}.", word=words[0]
            )
        elif partie and verb == "end":
            stop = _ENDS.get(tuple(word.lower() for word in words))
            if partie.stop or not stop:
                raise UnreadableError("Expected `end` or `end --abandon`, once in a partie.")
            partie.stop = stop
        elif partie:  # The lines of a partie whose `new` is at fault cannot be judged.
            partie.add(number, words)
            if partie.writer.moment.hand > MOST_HANDS + 1:
                self.faults.append(Fault(partie.number, TOO_MANY_HANDS))
                self._partie = None

    def _define(self, words: Sequence[str]) -> None:
        names, flags = split_flags(words, "games add", ("--like", "--rule"))
        if len(names) != 1:
            raise UnreadableError(
                "`games add` needs one name.", "Put quotes round a name with spaces."
            )
        self._undefined.add(name := normalise(names[0]))
        self.games.define(names[0], (flags["--like"] or [TALLY])[-1], flags["--rule"])
        self._undefined.remove(name)

    def finish(self) -> None:
        if self._partie:
            self.drafts.append(self._partie.draft())
        self._partie = None
