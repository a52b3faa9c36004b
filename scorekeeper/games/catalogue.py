"""The catalogue finds games by name. Each is one of the kinds, with house rules of its own."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.core.errors import AmbiguousError, IllegalError, NotFoundError, UnreadableError
from scorekeeper.core.messages import Message, listed, suggestion
from scorekeeper.core.text import normalise, unaccented
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules, RuleValue, parse_rules, write_rule
from scorekeeper.games.built_in import FIRST_GAMES, LATER_GAMES, NO_SCORING, TITLES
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

    @property
    def takes_facts(self) -> bool:
        return self.rules.get("scoring", NO_SCORING) != NO_SCORING

    def as_exported(self, stated: Sequence[str] = ()) -> "NamedGame":
        """Give the game without the house rules that are newer than the partie file format.

        An exported partie states those itself if it has them, among the `stated` KEY=VALUE words.
        """
        keys = {normalise(word.partition("=")[0]) for word in stated}
        unset = {key: n for key, n in self.kind.rules.later_rules().items() if key not in keys}
        game = self.changed(unset)
        return game._replace(rules={key: n for key, n in game.rules.items() if key not in unset})

    def changed(self, values: Mapping[str, RuleValue]) -> "NamedGame":
        """Give the game with some house rules changed, and without those that no longer apply."""
        keys = self.usual(0).having(values).values()
        merged = {**self.rules, **values}
        return self._replace(rules={key: value for key, value in merged.items() if key in keys})

    def usual(self, players: int) -> Rules:
        """Give the rules that a new partie of this many players has."""
        return self.kind.rules.usual(players).having(self.rules)


_KINDS = {key: NamedGame(key, key) for key in GAMES}
_RESERVED = {word: key for key, game in GAMES.items() for word in (key, *game.aliases)}
BUILT_IN = {name: NamedGame(name, rules=each) for name, each in (FIRST_GAMES | LATER_GAMES).items()}


class Catalogue:
    """All games by name. The user's own come before any that a release builds in."""

    def __init__(self, own: Iterable[NamedGame] = (), played: Collection[str] = ()) -> None:
        """Take the user's own games, and the names of the games that have been `played` here."""
        self._own, self._played = {normalise(game.name): game for game in own}, played
        self._games = _KINDS | {name: BUILT_IN[name] for name in FIRST_GAMES} | self._own
        self._games |= {name: game for name, game in BUILT_IN.items() if name not in self._games}

    def __iter__(self) -> Iterator[NamedGame]:
        return iter(self._games.values())

    @property
    def names(self) -> list[str]:
        return [game.name for game in self]

    def named(self, word: str) -> NamedGame | None:
        """Give the game with exactly this name or alias, if there is one."""
        key = normalise(word)
        return self._games.get(key) or self._games.get(_RESERVED.get(key, ""))

    def is_later(self, name: str) -> bool:
        """Tell whether a name is that of a later built-in game, and none of the user's."""
        return normalise(name) in LATER_GAMES and normalise(name) not in self._own

    def is_played(self, name: str) -> bool:
        return normalise(name) in self._played

    def begun(self, word: str) -> list[str]:
        """Give the keys of the games whose names begin with the word."""
        start = unaccented(word)
        return [key for key in self._games if start and unaccented(key).startswith(start)]

    def find(self, word: str) -> NamedGame:
        """Find a game by its name, an alias, or the start of just one name."""
        if game := self.named(word):
            return game
        begun = self.begun(word)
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
        is_free = self.is_later(name) and not self.is_played(name)
        model = _KINDS[old.like if old else DEFAULT_GAME] if like is None else self.find(like)
        if old and old.like != model.like and not is_free:
            raise IllegalError(
                "{name} is like {like}, and cannot become like {other}.",
                "Give this game another name.",
                name=old.name,
                like=old.like,
                other=model.like,
            )
        keys = {normalise(word.partition("=")[0]) for word in rules}
        if old and like is None and "scoring" not in keys and keys - model.usual(0).values().keys():
            model = old  # They are rules of its scoring, as in `skat --rule tournament=yes`.
        game = model.changed(parse_rules(rules, model.usual(0)))
        return game._replace(name=old.name if old and not is_free else name)

    def unplayed(self) -> "Catalogue":
        """Give the catalogue as if no game had been played yet."""
        return Catalogue(self._own.values())

    def plus(self, game: NamedGame) -> "Catalogue":
        """Give a catalogue with one more game of the user's."""
        return Catalogue([*self._own.values(), game], self._played)


def title(name: str) -> str:
    """Give a game's name as a heading shows it."""
    if name in GAMES:
        return GAMES[name].rules.title
    return TITLES.get(name, name[:1].upper() + name[1:])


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
