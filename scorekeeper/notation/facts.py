"""This module tells a line of facts from one of counted points, and parses it into a hand."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from scorekeeper.core.errors import AmbiguousError, IllegalError, ScorekeeperError
from scorekeeper.core.keywords import in_english
from scorekeeper.core.messages import Message
from scorekeeper.core.pasting import pasteable
from scorekeeper.core.points import is_points, parse_points, plain_minus
from scorekeeper.engine.clauses import split_clauses
from scorekeeper.engine.counted import SITS_OUT, is_in_seat_order
from scorekeeper.engine.entry import Entry, Moment, UnfinishedHand
from scorekeeper.engine.facts.declaration import Fact, Kind
from scorekeeper.engine.facts.entry import Facts, UnfinishedFacts
from scorekeeper.engine.facts.given import GivenFacts
from scorekeeper.engine.facts.parsing import is_numeric, parse_facts
from scorekeeper.engine.facts.scoring import Owner, Scoring, scoring_of
from scorekeeper.engine.facts.vocabulary import vocabulary_of
from scorekeeper.engine.scoring import Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.registry import game_of
from scorekeeper.notation.entries import Parsed, is_part_word, split_verb
from scorekeeper.notation.localised import show_entry


def may_be_facts(line: Sequence[str], table: Table) -> bool:
    """Tell whether a line has anything that counted points could not, at a table with a scoring."""
    scoring, words = scoring_of(table), _hand_words(line, table)
    if not scoring or not words:
        return False
    vocabulary, counted = vocabulary_of(scoring), game_of(table).notation.counted_points.keywords
    if vocabulary.opening(words[0]):
        return True
    if any(word.lower() in counted or in_english(word) in ("left", *counted) for word in words[1:]):
        return False
    is_named = table.is_whole_name(words[0]) or not is_in_seat_order(words[0], table)
    return is_named and any(
        vocabulary.whole(word)
        or not (is_numeric(word) or "=" in word or _is_dash(word) or table.is_whole_name(word))
        for word in words[1:]
    )


def check_not_either(line: Sequence[str], moment: Moment, parts: UnfinishedHand | None) -> None:
    """Refuse names with bare numbers, such as `Ann 2`, that could be facts as well as points."""
    table, scoring = moment.table, scoring_of(moment.table)
    if not scoring or scoring.owner is Owner.TABLE:
        return
    words = _hand_words(line, table)
    names, numbers = words[::2], words[1::2]
    if not (words and len(names) == len(numbers) and all(map(is_points, numbers))):
        return
    if is_in_seat_order(words[0], table) or any(len(table.matching(n)) != 1 for n in names):
        return
    cards = table.rules.cards_in(moment.hand)
    could_be_bids = cards is not None and all(0 <= parse_points(n) <= cards for n in numbers)
    if could_be_bids or len(names) < len(table.playing) or isinstance(parts, UnfinishedFacts):
        raise _either(table.typed(table.find(names[0])), numbers[0], scoring)


def _either(name: str, number: str, scoring: Scoring[Any]) -> AmbiguousError:
    vocabulary = vocabulary_of(scoring)
    facts = (each for each in scoring.facts.values() if each.needed and each.kind is Kind.NUMBER)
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


def parse_fact_line(
    line: Sequence[str],
    moment: Moment,
    parts: UnfinishedHand | None = None,
    old: Entry | None = None,
    *,
    may_be_part: bool = False,
) -> Parsed:
    """Parse a line of facts. Each player's are added to the `parts` that are in, or to `old`."""
    table, scoring = moment.table, scoring_of(moment.table)
    assert scoring
    verb, words = split_verb(line, table)
    words = words[1:] if not verb and is_part_word(words[0], table) else words
    given, hand = parse_facts(words, scoring, table), UnfinishedFacts(scoring.scoring_key or "")
    is_part = scoring.owner is Owner.PLAYER and may_be_part and not verb and not old
    if is_part and parts:
        if not isinstance(parts, UnfinishedFacts):
            raise IllegalError(
                "This hand has counted points already, so it cannot take facts.",
                "`part --clear` drops them.",
            )
        hand = parts
    elif scoring.owner is Owner.PLAYER and isinstance(old, Facts):
        hand = hand.merged(old.given, (), table)
    elif isinstance(old, Facts) and (lacking := GivenFacts(given, table).lacking()):
        raise _half_a_correction(lacking[0], Facts.of(hand.scoring, given), old, moment)
    return Parsed(hand.merged(given, words, table), is_part)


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


def as_facts(words: Sequence[str], table: Table) -> Facts | None:
    """Read a line that passed for counted points as some facts instead, if it can be."""
    with suppress(ScorekeeperError):
        if scoring := scoring_of(table):
            return Facts.of(scoring.scoring_key or "", parse_facts(words, scoring, table))
    return None


def as_answer(words: Sequence[str], player: int, key: str, table: Table) -> list[str] | None:
    """Give the whole part for a lone value, which a player typed when asked for that fact."""
    scoring = scoring_of(table)
    if not scoring or len(words) > 2 or table.is_whole_name(words[0]):
        return None
    fact, meaning = scoring.facts[key], vocabulary_of(scoring).whole("-".join(words))
    is_named = meaning and meaning.fact is fact and meaning.value is not None
    is_value = is_named or (len(words) == 1 and is_numeric(words[0]))
    return [table.names[player], fact.word.english, *words] if is_value else None


def _hand_words(line: Sequence[str], table: Table) -> list[str]:
    """Give the words of a hand or a part, without its verb and commas. Other lines have none."""
    verb, words = split_verb(line, table)
    if verb not in (None, Verb.HAND) or not words:
        return []
    words = words[1:] if not verb and is_part_word(words[0], table) else words
    return [word for clause in split_clauses(words, table) for word in clause]


def _is_dash(word: str) -> bool:
    return plain_minus(word) == SITS_OUT
