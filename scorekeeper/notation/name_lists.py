"""This module reads a list of players as people write one, such as `Oma Käthe, Ben and Cat`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from scorekeeper.core.errors import AmbiguousError
from scorekeeper.core.text import normalise

_AND_IN_OTHER_LANGUAGES = ("und", "et", "en")
_PARTICLES = ("van", "de", "den", "der", "ten", "ter", "'t", "’t", "von", "zu", "du", "la", "le")
_MOST_WORDS = 5
"""The most words of a name that is recognised without quotes or commas."""


def listed_names(words: Sequence[str], known: Collection[str], whole: Collection[str]) -> list[str]:
    """Give the names in a list. `known` are the players who have played.

    Several words are one name if they stand between commas or spell one of the `whole` names,
    unless each of them is a known player. So are those round a small `van` or `de`.
    """
    players, names = set(map(normalise, known)), set(map(normalise, whole))
    groups = _groups(words, players)
    # One comma beside a single word, as in `Ann, Ben Cat`, does not show that commas part them all.
    has_commas = bool(groups[2:] or (groups[1:] and all(group[1:] for group in groups)))
    listed: list[str] = []
    for group in groups:
        is_one = has_commas and _may_be_one(group, players)
        apart = _with_particles([*_with_whole_names(group, players, names)], players)
        listed += [" ".join(group)] if is_one else apart
    if 2 * sum(" " in name for name in names) > len(names):  # Most members have a last name.
        _refuse_first_names(listed, whole)
        if not groups[1:]:
            _refuse_halves_of_names(listed, names)
    return listed


def _refuse_first_names(listed: Sequence[str], members: Collection[str]) -> None:
    """Refuse a member's first name, which would otherwise become a second person."""
    by_first = defaultdict(list)
    for member in sorted(members):
        by_first[normalise(member).partition(" ")[0]].append(member)
    for name in (name for team in listed for name in team.split("+")):
        meant = by_first.get(normalise(name), [])
        if meant and all(" " in member for member in meant):
            raise AmbiguousError(
                "{name:q} could be {members:or}, or someone new.",
                "Give the last name too.",
                name=name,
                members=meant,
            )


def _refuse_halves_of_names(listed: Sequence[str], members: Collection[str]) -> None:
    """Refuse two new words in a row, which could be a first and a last name."""
    for pair in pairwise(listed):
        if not any(" " in word or "+" in word or normalise(word) in members for word in pair):
            raise AmbiguousError(
                "It is unclear whether {words:q} is one name or two.",
                "Put one name in double quotes, or a comma between two.",
                words=" ".join(pair),
            )


def _with_particles(words: Sequence[str], players: Collection[str]) -> list[str]:
    """Join a particle such as `van` to the words with capitals before and after it."""
    joined: list[str] = []
    is_open = False
    for word in words:
        is_particle = word in _PARTICLES and word not in players
        if is_open or (is_particle and joined and joined[-1][:1].isupper()):
            joined[-1] += f" {word}"
            is_open = is_particle
        else:
            joined.append(word)
    return joined


def _groups(words: Sequence[str], players: Collection[str]) -> list[list[str]]:
    """Split a list at its commas. A last `and` is dropped, and splits a list that has commas."""
    groups: list[list[str]] = [[]]
    for word in words:
        groups[-1] += [word.removesuffix(",")] * (word != ",")
        groups += [[]] * word.endswith(",")
    groups = [group for group in groups if group]
    if not groups[1:]:
        last = groups[0] if groups else []
        has_and = last[2:] and _is_and(last[-2], players)
        return [[*last[:-2], last[-1]] if has_and else last]
    *first, last = groups
    at = next((at for at, word in enumerate(last[:-1]) if _is_and(word, players)), None)
    return groups if at is None else [*first, *filter(None, [last[:at], last[at + 1 :]])]


def _is_and(word: str, players: Collection[str]) -> bool:
    return word == "and" or (word in _AND_IN_OTHER_LANGUAGES and word not in players)


def _may_be_one(words: Sequence[str], players: Collection[str]) -> bool:
    """Tell whether some words could be one name or one team."""
    are_apart = any(" " in word for word in words) or sum("+" in word for word in words) > 1
    return not are_apart and not all(normalise(word) in players for word in words)


def _with_whole_names(
    words: Sequence[str], players: Collection[str], names: Collection[str]
) -> Iterator[str]:
    """Give the words one by one, but for those that together spell one of the `names`."""
    at = 0
    while at < len(words):
        runs = (words[at : at + length] for length in range(_MOST_WORDS, 1, -1))
        whole = (r for r in runs if normalise(" ".join(r)) in names and _may_be_one(r, players))
        run = next(whole, words[at : at + 1])
        yield " ".join(run)
        at += len(run)
