"""Reads a list of players as people write one, such as `Oma Käthe, Ben and Cat`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from scorekeeper.core.errors import AmbiguousError, UnreadableError
from scorekeeper.core.text import normalise, unaccented

_AND = ("and", "und", "et", "en")
_AGAINST = ("against", "versus", "gegen", "contre", "tegen")
_PARTICLES = ("van", "de", "den", "der", "ten", "ter", "'t", "’t", "von", "zu", "du", "la", "le")
_MOST_WORDS = 5
"""The most words of a member's name that are recognised without quotes or commas."""


class Members:
    """A club's members. Where most have a last name, it keeps one person from becoming two."""

    def __init__(self, names: Collection[str] = ()) -> None:
        self._names = {normalise(name) for name in names}
        self._by_letters: dict[str, list[str]] = defaultdict(list)
        self._by_first_name: dict[str, list[str]] = defaultdict(list)
        for name in sorted(name for name in names if " " in name):
            self._by_letters[_letters(name)].append(name)
            self._by_first_name[_letters(name).partition(" ")[0]].append(name)
        self._have_last_names = 2 * sum(map(len, self._by_letters.values())) > len(self._names)

    def __contains__(self, name: str) -> bool:
        return normalise(name) in self._names or _letters(name) in self._by_letters

    def meant_by(self, name: str) -> str:
        """Give a whole name the accents that its member has, and refuse a first name alone."""
        if normalise(name) in self._names:
            return name
        if self._have_last_names and (meant := self._by_first_name.get(_letters(name))):
            raise AmbiguousError(
                "{name:q} could be {members:or}, or someone new.",
                "Give the last name too.",
                name=name,
                members=meant,
            )
        alike = self._by_letters.get(_letters(name), [])
        return alike[0] if len(alike) == 1 else name

    def check_apart(self, words: Sequence[str]) -> None:
        """Refuse two new words in a row, which could be a first and a last name."""
        for pair in pairwise(words if self._have_last_names else ()):
            if not any(" " in word or "+" in word or word in self for word in pair):
                raise AmbiguousError(
                    "It is unclear whether {words:q} is one name or two.",
                    "Put one name in double quotes, or a comma between two.",
                    words=" ".join(pair),
                )


def listed_names(words: Sequence[str], known: Iterable[str], members: Members) -> list[str]:
    """Give the names in a list. `known` are the players who have played.

    Several words are one name if they stand between commas or spell a member's name, unless each
    of them is a known player. So are those round a small `van` or `de`.
    """
    players = set(map(normalise, known))
    groups = _groups(words, players)
    # One comma beside a single word, as in `Ann, Ben Cat`, does not show that commas part them all.
    has_commas = bool(groups[2:] or (groups[1:] and all(group[1:] for group in groups)))
    listed: list[str] = []
    for group in groups:
        if has_commas and _may_be_one(group, players):
            listed.append(" ".join(group))
        else:
            apart = _with_particles([*_with_whole_names(group, players, members)], players)
            members.check_apart(apart)
            listed += apart
    return ["+".join(map(members.meant_by, team.split("+"))) for team in listed]


def _groups(words: Sequence[str], players: Collection[str]) -> list[list[str]]:
    """Split a list at its commas, and at each `and` that stands between two names."""
    groups: list[list[str]] = [[]]
    for at, word in enumerate(words):
        is_between = 0 < at < len(words) - 1 and (word == "and" or word not in players)
        if is_between and word in _AGAINST:
            raise UnreadableError(
                "{word:q} would be taken for a player.",
                "Join partners with +, as in `Ann+Cat Ben+Dan`.",
                word=word,
            )
        is_separator = word == "," or (is_between and word in _AND)
        if not is_separator:
            groups[-1].append(word.removesuffix(","))
        if is_separator or word.endswith(","):
            groups.append([])
    return [group for group in groups if group]


def _may_be_one(words: Sequence[str], players: Collection[str]) -> bool:
    """Tell whether some words could be one name or one team."""
    are_apart = any(" " in word for word in words) or sum("+" in word for word in words) > 1
    return not are_apart and not all(normalise(word) in players for word in words)


def _with_whole_names(
    words: Sequence[str], players: Collection[str], members: Members
) -> Iterator[str]:
    """Give the words one by one, but for those that together spell a member's name."""
    at = 0
    while at < len(words):
        runs = (words[at : at + length] for length in range(_MOST_WORDS, 1, -1))
        whole = (run for run in runs if " ".join(run) in members and _may_be_one(run, players))
        run = next(whole, words[at : at + 1])
        yield " ".join(run)
        at += len(run)


def _with_particles(words: Sequence[str], players: Collection[str]) -> list[str]:
    """Join a particle such as `van` to the word with a capital before it, and to the next."""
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


def _letters(name: str) -> str:
    """Give a name without its capitals and accents, and with a straight apostrophe."""
    return unaccented(name).replace("’", "'")
