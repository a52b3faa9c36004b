"""The catalogue finds games by name. Each is one of the kinds, with house rules of its own."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError, IllegalError, NotFoundError, UnreadableError
from scorekeeper.core.messages import Message, listed, suggestion
from scorekeeper.core.text import normalise, unaccented
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules, RuleValue, parse_rules, write_rule
from scorekeeper.games.registry import DEFAULT_GAME, GAMES

_NAME = re.compile(r"[^\W_](?:[\w '.&!-]){0,39}")


class NamedGame(NamedTuple):
    """A game such as Hearts: a name, the kind of game that it is like, and its house rules."""

    name: str
    like: str = DEFAULT_GAME
    rules: Mapping[str, RuleValue] = {}
    """The house rules that its definition sets. The others are as in its kind."""

    @property
    def kind(self) -> Game:
        return GAMES[self.like]

    @property
    def rule_words(self) -> list[str]:
        """Those house rules as `KEY=VALUE` words."""
        return [write_rule(key, value) for key, value in self.rules.items()]

    def as_exported(self) -> "NamedGame":
        """Give the game without the house rules that are newer than the partie file format.

        An exported partie states those itself if it has them.
        """
        added = self.kind.rules.later_rules()
        return self._replace(rules={key: n for key, n in self.rules.items() if key not in added})

    def usual(self, players: int) -> Rules:
        """Give the rules that a new partie of this many players has."""
        return self.kind.rules.usual(players).having(self.rules)


_KINDS = {key: NamedGame(key, key) for key in GAMES}
_RESERVED = {word: key for key, game in GAMES.items() for word in (key, *game.aliases)}
BUILT_IN = (
    NamedGame("hearts", rules={"wins": "lowest", "target": 100, "sum": 26, "moon": "add"}),
    NamedGame("skat", rules={"unnamed": "zero", "playing": 3}),
    NamedGame("doppelkopf", rules={"sum": 0, "unnamed": "share", "playing": 4}),
    NamedGame("rummy-500", rules={"target": 500}),
    NamedGame("canasta", rules={"target": 5000}),
)


class Catalogue:
    """All games by name. The user's own come before any that a release builds in."""

    def __init__(self, own: Iterable[NamedGame] = ()) -> None:
        self._own = {normalise(game.name): game for game in own}
        self._games = _KINDS | {game.name: game for game in BUILT_IN} | self._own

    def __iter__(self) -> Iterator[NamedGame]:
        return iter(self._games.values())

    @property
    def names(self) -> list[str]:
        return [game.name for game in self]

    def named(self, word: str) -> NamedGame | None:
        """Give the game with exactly this name or alias, if there is one."""
        key = normalise(word)
        return self._games.get(key) or self._games.get(_RESERVED.get(key, ""))

    def begun(self, word: str) -> list[str]:
        """Give the keys of the games whose names begin with the word."""
        start = unaccented(word)
        return [key for key in self._games if start and unaccented(key).startswith(start)]

    def find(self, word: str) -> NamedGame:
        """Find a game by its name, an alias, or the start of just one name."""
        if game := self.named(word):
            return game
        begun = self.begun(word)
        # A game that is built in must not spoil an abbreviation that worked without it.
        begun = [key for key in begun if key in _KINDS or key in self._own] or begun
        if len(begun) > 1:
            names = listed((self._games[key].name for key in begun), "or")
            raise AmbiguousError(
                "{word:q} could be {names}.", "Type more of it.", word=word, names=names
            )
        if not begun:
            raise NotFoundError(
                Message("There is no game called {word:q}.", word=word),
                suggestion(word, self.names) + Message("`games add` defines another."),
            )
        return self._games[begun[0]]

    def defining(self, name: str, like: str | None, rules: Sequence[str]) -> NamedGame:
        """Make the game that `games add` defines.

        It starts from the rules of the one it is like.
        """
        name = _parse_name(name)
        old = self.named(name)
        model = _KINDS[old.like if old else DEFAULT_GAME] if like is None else self.find(like)
        if old and old.like != model.like:
            raise IllegalError(
                "{name} is like {like}, and cannot become like {other}.",
                "Give this game another name.",
                name=old.name,
                like=old.like,
                other=model.like,
            )
        values = {**model.rules, **parse_rules(rules, model.kind.rules)}
        return NamedGame(old.name if old else name, model.like, values)

    def plus(self, game: NamedGame) -> "Catalogue":
        """Give a catalogue with one more game of the user's."""
        return Catalogue([*self._own.values(), game])


def title(name: str) -> str:
    """Give a game's name as a heading shows it."""
    return GAMES[name].rules.title if name in GAMES else name[:1].upper() + name[1:]


def in_order(names: Iterable[str]) -> list[str]:
    """Sort games as reports list them: the three kinds first, and then the others by name."""
    present = set(names)
    return [key for key in GAMES if key in present] + sorted(present - set(GAMES), key=normalise)


def _parse_name(word: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(word.split()))
    letters = "".join(each for each in name if unicodedata.category(each)[0] != "M")
    if not _NAME.fullmatch(letters):
        raise UnreadableError(
            "{word:q} cannot name a game.",
            "Begin with a letter or a digit, and use at most 40 of those, spaces and - ' . & !",
            word=word,
        )
    if taken := _RESERVED.get(unaccented(name)):
        raise IllegalError(
            "{word:q} already means {taken}.",
            "For your own house rules, choose a name: `games add family --like {taken} --rule "
            "KEY=VALUE`.",
            word=word,
            taken=taken,
        )
    return name
