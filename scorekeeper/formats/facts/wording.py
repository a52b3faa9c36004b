"""Tells a line of facts from one of counted points, and parses it into a hand."""

from collections.abc import Sequence

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.keywords import in_english
from scorekeeper.core.messages import Message
from scorekeeper.core.pasting import pasteable
from scorekeeper.core.points import is_points, parse_points, plain_minus
from scorekeeper.engine.clauses import split_clauses
from scorekeeper.engine.counted import SITS_OUT, is_in_seat_order
from scorekeeper.engine.entry import Awaited, Entry, Moment, UnfinishedHand
from scorekeeper.engine.format import Parsed
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.formats.facts.declaration import Fact, Kind, Owner
from scorekeeper.formats.facts.entry import Facts, UnfinishedFacts
from scorekeeper.formats.facts.given import GivenFacts
from scorekeeper.formats.facts.parsing import is_numeric, parse_facts
from scorekeeper.formats.facts.vocabulary import Vocabulary
from scorekeeper.notation.entries import is_part_word, split_verb
from scorekeeper.notation.localised import show_entry


class FactsWording(Vocabulary):
    """The words of a game of facts, and how a line of them is read."""

    def is_used_in(self, line: Sequence[str], table: Table) -> bool:
        if not (words := _hand_words(line, table)):
            return False
        if self.opening(words[0]) or (words[1:] and self.pair(words[0], table)):
            return True
        counted = table.format.counted_points.keywords
        if any(w.lower() in counted or in_english(w) in ("left", *counted) for w in words[1:]):
            return any(map(self.whole, words[1:]))
        is_named = table.is_whole_name(words[0]) or not is_in_seat_order(words[0], table)
        return is_named and any(
            self.whole(word)
            or not (is_numeric(word) or "=" in word or _is_dash(word) or table.is_whole_name(word))
            for word in words[1:]
        )

    def claims(self, line: Sequence[str], table: Table) -> bool:
        """Take names with bare numbers for facts, in a game whose whole hand can be no more."""
        facts = self.declaration.facts.values()
        after_the_name = [*facts][self.declaration.owner is Owner.TABLE :]
        needed = [fact for fact in after_the_name if fact.needed]
        is_enough = bool(needed) and all(fact.bare for fact in needed)
        return is_enough and bool(_named_numbers(line, table))

    def check_is_clear(
        self, line: Sequence[str], moment: Moment, parts: UnfinishedHand | None
    ) -> None:
        """Refuse names with bare numbers, such as `Ann 2`, that could be facts or points."""
        table, facts = moment.table, self.declaration.facts.values()
        if self.declaration.owner is Owner.TABLE or self.claims(line, table):
            return
        pairs, cards = _named_numbers(line, table), table.game.cards_in(moment.hand)
        if not pairs or not any(fact.needed and fact.kind is Kind.NUMBER for fact in facts):
            return
        could_be_bids = cards is not None and all(0 <= parse_points(n) <= cards for _, n in pairs)
        if could_be_bids or len(pairs) < len(table.playing) or isinstance(parts, UnfinishedFacts):
            raise _either(table.typed(table.find(pairs[0][0])), pairs[0][1], self)

    def parse(
        self,
        line: Sequence[str],
        moment: Moment,
        parts: UnfinishedHand | None = None,
        old: Entry | None = None,
        *,
        may_be_part: bool = False,
    ) -> Parsed:
        table, is_of_each = moment.table, self.declaration.owner is Owner.PLAYER
        verb, words = split_verb(line, table)
        words = words[1:] if not verb and is_part_word(words[0], table) else words
        given, hand = parse_facts(words, table), UnfinishedFacts(table.game.key)
        is_of_each = is_of_each and not GivenFacts(given, table).is_passed
        is_part = is_of_each and may_be_part and not verb and not old
        if is_part and parts:
            if not isinstance(parts, UnfinishedFacts):
                raise IllegalError(
                    "This hand has counted points already, so it cannot take facts.",
                    "`part --clear` drops them.",
                )
            hand = parts
        elif is_of_each and isinstance(old, Facts):
            hand = hand.merged(old.given, (), table)
        elif isinstance(old, Facts) and (lacking := GivenFacts(given, table).lacking()):
            raise _half_a_correction(lacking[0], Facts.of(hand.scoring, given), old, moment)
        return Parsed(hand.merged(given, words, table), is_part)

    def as_answer(self, words: Sequence[str], whom: Awaited, table: Table) -> list[str] | None:
        if len(words) > 2 or table.is_whole_name(words[0]):
            return None
        fact, meaning = self.declaration.facts[whom.fact], self.whole("-".join(words))
        is_named = meaning and meaning.fact is fact and meaning.value is not None
        if is_named or (len(words) == 1 and is_numeric(words[0])):
            return [table.names[whom.player], *filter(None, [fact.word.english]), *words]
        return None


def _either(name: str, number: str, vocabulary: Vocabulary) -> AmbiguousError:
    declared = vocabulary.declaration.facts.values()
    facts = (each for each in declared if each.needed and each.kind is Kind.NUMBER)
    lines = [
        f"`{pasteable(name)} {vocabulary.local(fact.word.english)} {number}`" for fact in facts
    ]
    return AmbiguousError(
        "`{name} {number}` could be a fact of the hand, or counted points.",
        "Write {lines:or}. Counted points are `{name}={number}`.",
        name=name,
        number=number,
        lines=lines,
    )


def _half_a_correction(lacking: Fact, new: Facts, old: Facts, moment: Moment) -> IllegalError:
    """Refuse a correction that is no whole hand, and offer it with the rest of the old line."""
    cause = Message("The hand lacks {label:q}.", label=lacking.word.label)
    rest = new.remainder_of(old, moment) if old.fits(moment.table) else None
    if not (rest and rest.together):
        advice = Message(
            "A correction replaces the whole line, which is `{line}`.",
            line=show_entry(old, moment.table),
        )
        return IllegalError(cause, advice)
    line = show_entry(rest.together, moment.table)
    refusal = IllegalError(cause, Message("Did you mean `{line}`?", line=line))
    refusal.suggested_line = line
    return refusal


def _named_numbers(line: Sequence[str], table: Table) -> list[tuple[str, str]]:
    """Give each name with its number, if a line is nothing but those."""
    words = _hand_words(line, table)
    names, numbers = words[::2], words[1::2]
    if not (words and len(names) == len(numbers) and all(map(is_points, numbers))):
        return []
    is_named = table.is_whole_name(words[0]) or not is_in_seat_order(words[0], table)
    are_players = is_named and all(len(table.matching(name)) == 1 for name in names)
    return list(zip(names, numbers, strict=True)) if are_players else []


def _hand_words(line: Sequence[str], table: Table) -> list[str]:
    """Give the words of a hand or a part, without its verb and commas. Other lines have none."""
    verb, words = split_verb(line, table)
    if verb not in (None, Verb.HAND) or not words:
        return []
    words = words[1:] if not verb and is_part_word(words[0], table) else words
    return [word for clause in split_clauses(words, table) for word in clause]


def _is_dash(word: str) -> bool:
    return plain_minus(word) == SITS_OUT
