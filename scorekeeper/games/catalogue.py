"""The catalogue finds games by name."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import copy

from scorekeeper.core.errors import (
    AmbiguousError,
    IllegalError,
    NotFoundError,
    ScorekeeperError,
    UnreadableError,
)
from scorekeeper.core.messages import Message, listed, suggestion
from scorekeeper.core.text import normalise, unaccented
from scorekeeper.games import own
from scorekeeper.games.built_in import BUILT_IN
from scorekeeper.games.house_rules import key_in, with_rules
from scorekeeper.games.named import NamedGame
from scorekeeper.games.registry import KINDS, SCORING, TALLY

_NAME = re.compile(r"[^\W_](?:[\w '.&!-]){0,39}")
_RESERVED = {word: key for key in KINDS for word in (key, *BUILT_IN[key].aliases)}


class Catalogue:
    """All games by name. The user's own come before those that are built in."""

    def __init__(self, defined: Iterable[NamedGame] = (), played: Collection[str] = ()) -> None:
        """Take the games of `games add`, and the names of those that have been `played` here."""
        self._defined, self._played = {normalise(game.name): game for game in defined}, played
        self._games = {name: NamedGame.built_in(name) for name in BUILT_IN}
        self.misnamed: list[Message] = []
        """The faults of the files and entry points whose names cannot name a game."""
        for name, source in own.installed().items():
            try:
                self._games[_parse_name(name)] = NamedGame(name, source.key, source=source)
            except ScorekeeperError as error:
                said = Message("{source} is left out: {why}", source=source, why=error.cause)
                self.misnamed.append(said)
        for name, game in self._defined.items():
            # A definition may give an installed game other defaults, but never hides it.
            if not (known := self._games.get(name)) or not known.source or known.key == game.key:
                self._games[name] = game

    def __iter__(self) -> Iterator[NamedGame]:
        return iter(self._games.values())

    @property
    def names(self) -> list[str]:
        return [game.name for game in self]

    def named(self, word: str) -> NamedGame | None:
        """Give the game with exactly this name or alias, if there is one."""
        key = normalise(word)
        return self._games.get(key) or self._games.get(_RESERVED.get(key, ""))

    def is_defined(self, name: str) -> bool:
        """Tell whether `games add` has defined a name."""
        return self._defined.get(normalise(name), False) is self.named(name)

    def is_free(self, name: str) -> bool:
        """Tell whether a definition can take a name, without mixing two games' results."""
        game = self.named(name)
        return not game or (game.is_built_in and normalise(name) not in self._played)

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
        """Make the game that `games add` defines. It starts from the one that it is like."""
        old, keys = self.named(_parse_name(name)), set(map(key_in, rules))
        model = self.find(like) if like else NamedGame.built_in(old.like if old else TALLY)
        is_installed = normalise(name) in own.installed()
        if old and is_installed and like and model.key != old.key:
            raise IllegalError(
                "{name} is a game that you have installed.",
                "Give this game another name.",
                name=old.name,
            )
        if old and old.like != model.like and not self.is_free(name):
            raise IllegalError(
                "{name} is like {like}, and cannot become like {other}.",
                "Give this game another name.",
                name=old.name,
                like=old.like,
                other=model.like,
            )
        if old and like is None and SCORING not in keys:
            is_beyond_its_kind = keys - model.usual(0).rules.declared().keys()
            if is_beyond_its_kind or is_installed:
                model = old  # As in `games add skat --rule tournament=yes`.
        return self.derived(old.name if old and not self.is_free(name) else name, model, rules)

    @staticmethod
    def derived(name: str, model: NamedGame, rules: Sequence[str]) -> NamedGame:
        """Make a game that is the `model` with some house rules changed."""
        name, game = _parse_name(name), with_rules(model.usual(0), rules)
        declared, keys = game.rules.declared(), {*map(key_in, rules), *model.definition}
        values = game.rules.values().items()
        kept = {k: value for k, value in values if k in keys or value != declared[k].default}
        return NamedGame(name, game.key, kept)

    def plus(self, game: NamedGame) -> "Catalogue":
        """Give a catalogue with one more definition."""
        more = copy(self)
        more._defined = self._defined | {normalise(game.name): game}
        more._games = self._games | {normalise(game.name): game}
        return more


def in_order(names: Iterable[str]) -> list[str]:
    """Sort games as reports list them: the three kinds first, and then the others by name."""
    present = set(names)
    return [key for key in KINDS if key in present] + sorted(present - set(KINDS), key=normalise)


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
