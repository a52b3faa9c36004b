"""The doubts about a line that follow from its game and its sheet alone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from scorekeeper.core.doubts import YES, Choice, Doubt
from scorekeeper.core.errors import ScorekeeperError
from scorekeeper.core.messages import Message
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Entry, Moment, Played, Remainder
from scorekeeper.engine.final import Final, final_doubts
from scorekeeper.engine.scoring import Verb
from scorekeeper.notation.entries import split_verb
from scorekeeper.notation.localised import localised
from scorekeeper.notation.spoken import may_be_speech
from scorekeeper.partie.line import Line


def game_doubts(
    played: Iterable[Played | None], moment: Moment, stored: Played | None = None
) -> list[Doubt]:
    """List the game's doubts about a line, which may be `played` as a hand and as its entry.

    Those of what is `stored` in its place have been accepted already, and are left out.
    """
    found = {doubt.key: doubt for each in played for doubt in _doubts(each, moment)}
    known = {doubt.key for doubt in _doubts(stored, moment)} if found else set()
    return [doubt for key, doubt in found.items() if key not in known]


def _doubts(played: Played | None, moment: Moment) -> Iterator[Doubt]:
    if played is None or (isinstance(played, Entry) and not played.fits(moment.table)):
        return
    if isinstance(played, Final):
        yield from final_doubts(played, moment)
    yield from moment.table.format.doubts(played, moment)


def correction_doubts(old: Entry, line: Line, words: Sequence[str]) -> Iterator[Doubt]:
    """Doubt a line that may lose some of the `old` one. `words` are the correction, in English."""
    moment, table = line.before, line.before.table
    begins_with_a_name = may_be_speech(words, table) and not split_verb(words, table)[0]
    if begins_with_a_name and (rest := _remainder(old, line.entry, words, moment)):
        said = Message(
            "This drops `{facts}` from line {label}.",
            facts=localised(rest.written, table),
            label=line.label,
        )
        whole = line.entry.as_choice(table, Message("replace it all"), YES)
        yield Doubt("drops-facts", said, [*_if_legal(rest.together, moment), whole])
    if old.verb is Verb.HAND and line.entry.verb is not Verb.HAND and not line.won:
        said = Message(
            "This takes the place of the line that closes hand {number}, which then runs on "
            "into the next. `insert {number} ...` adds to a hand.",
            number=moment.hand,
        )
        yield Doubt("runs-on", said)


def _remainder(old: Entry, new: Entry, words: Sequence[str], moment: Moment) -> Remainder | None:
    """Find what a correction leaves out. One of another kind leaves out all but counted points."""
    if isinstance(old, Counted) or not old.fits(moment.table):
        return None
    if type(new) is type(old):
        return new.remainder_of(old, moment)
    alike = old.corrected_by(words, moment.table)
    rest = alike.remainder_of(old, moment) if alike else None
    return Remainder(f"{old.verb} {old.write(moment.table)}", rest.together if rest else None)


def _if_legal(together: Entry | None, moment: Moment) -> list[Choice]:
    with suppress(ScorekeeperError):
        if together:
            together.check(moment)
            return [together.as_choice(moment.table, Message("keep the rest"))]
    return []
