"""Keeps a fault in a game of one's own from becoming a crash or a wrong score."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import GameError, IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.core.points import MOST_DIGITS
from scorekeeper.engine.game import Game
from scorekeeper.engine.goal import Goal
from scorekeeper.engine.guide import Guide
from scorekeeper.engine.plan import TablePlan
from scorekeeper.engine.rules import UsualRules
from scorekeeper.engine.scoring import Carried, Carry
from scorekeeper.formats.facts.declaration import Kind
from scorekeeper.formats.facts.examples import PLACES
from scorekeeper.formats.facts.format import DeclaredFacts
from scorekeeper.formats.facts.hand import Contract, Hand, Points, Result, Winners

_MAY_REFUSE = ("seat", "check_so_far", "check")


def guarded(
    game: type[Game], key: str, failure: Callable[[BaseException], GameError]
) -> type[Game]:
    """Check a game, and give it as one whose methods raise the `failure` for any other error."""
    _check_declared(game)

    def guard(name: str, call: Callable[..., Any]) -> Callable[..., Any]:
        def method(self: Game, *arguments: Any) -> Any:
            try:
                return call(self, *arguments)
            except (Exception, SystemExit) as error:
                if isinstance(error, GameError) or (
                    isinstance(error, IllegalError) and name in _MAY_REFUSE
                ):
                    raise
                raise failure(error) from error

        return method

    calls = {name: getattr(game, name) for name in (*_MAY_REFUSE, "cards_in", "winners", "charge")}
    calls |= {name: _checking(calls[name]) for name in ("check_so_far", "check")}
    calls |= {name: _scoring(game, name) for name in ("score", "after_hand")}
    calls |= {"doubts": _doubting(game)}
    members: dict[str, Any] = {name: guard(name, call) for name, call in calls.items()}
    for name in ("guide", "plan", "goal"):
        members[name] = cached_property(guard(name, _inherited(game, name)))
    return type(game.__name__, (game,), members | {"key": key, "__doc__": game.__doc__})


def _inherited(game: type[Game], name: str) -> Callable[[Game], Any]:
    member = getattr(game, name)
    return member.__get__ if hasattr(member, "__get__") else lambda _: member


def _check_declared(game: type[Game]) -> None:
    """Refuse a class that would fail later, at the table."""
    if not isinstance(hands := getattr(game, "format", None), DeclaredFacts):
        raise TypeError("the game needs `format = DeclaredFacts(YourFacts)`")
    if game.score is Game.score:
        raise TypeError("the game needs a method `score(self, hand)`")
    _expect(game.rules, UsualRules, "rules, as in `rules = UsualRules()`,")
    for key, value in game.rules.values().items():
        game.rules.declared()[key].parse("none" if value is None else str(value))
    usual = game()
    for name, kind in (("guide", Guide), ("plan", TablePlan), ("goal", Goal)):
        _expect(getattr(usual, name), kind, name)
    _expect(usual.plan.sides, range, "plan.sides")
    for carry in game.carries:
        _expect(carry, Carry, "each of `carries = (ONE, OTHER,)`")
    facts = hands.declaration.facts.values()
    for fact in facts:
        if fact.kind is Kind.NUMBER and fact.most is None and not usual.cards_in(1):
            raise TypeError(f"{fact.key} goes up to the cards dealt, so add a method `cards_in`")
    _check_guide(usual, [fact.plural for fact in facts])


def _check_guide(game: Game, lists: Sequence[str]) -> None:
    for _, prose, rows in game.guide.sections:
        for text in (prose, *(meaning for _, meaning in rows)):
            try:
                text.format(**game.rules.values())
            except KeyError as key:
                raise TypeError(
                    f"its docstring has {key}, which is not among its `rules`"
                ) from None
    places = dict.fromkeys([*PLACES, *lists], "")
    for entry, _ in game.guide.examples:
        entry.format("", "", "", "", **places)


def _scoring(game: type[Game], name: str) -> Callable[[Game, Hand[Any]], list[Any]]:
    def score(self: Game, hand: Hand[Any]) -> list[Any]:
        results = list(_all_yielded(getattr(game, name)(self, hand)))
        seated = {player for side in hand.sides for player in side}
        for player in (player for each in results for player in _players_in(each, game)):
            if player not in seated:
                raise ValueError(f"expected a player's number from this hand, not {player!r}")
        return results

    return score


def _all_yielded(results: Any) -> Iterator[object]:
    """Go through what `score` gave, and refuse points that `return` would have lost."""
    if results is None or isinstance(results, Result) or (yield from results):
        raise TypeError("score must `yield` each of its results, and `return` none")


def _checking(check: Callable[[Game, Any], object]) -> Callable[[Game, Any], None]:
    def checked(self: Game, hand: Any) -> None:
        if check(self, hand) is not None:
            raise TypeError("check must `raise` its IllegalError, and not yield or return it")

    return checked


def _players_in(result: object, game: type[Game]) -> Iterator[object]:
    """Check one thing that `score` has yielded, and give the players whom it names."""
    match result:
        case Points(player, kind, label, points, working):
            _expect(kind, str, "the kind of Points")
            _expect(label, str | Message, "the label of Points")
            _expect(working, list | tuple, "the working of Points")
            _check_number(points)
            yield player
        case Contract(players) | Winners(players):
            _expect(players, list | tuple, f"the players of a {type(result).__name__}")
            yield from players
        case Carried(carry, value, player) if carry in game.carries:
            _check_number(value)
            yield from [player] * carry.is_by_side
        case Carried(carry):
            raise TypeError(f"{carry.key} is not among the game's carries")
        case _:
            raise TypeError(f"score yielded {result!r}, and not Points")


def _doubting(game: type[Game]) -> Callable[[Game, object], list[Doubt]]:
    def doubts(self: Game, played: object) -> list[Doubt]:
        found = list(game.doubts(self, played) or ())
        for each in found:
            _expect(each, Doubt, "what doubts yields")
        return found

    return doubts


def _check_number(value: object) -> None:
    if not isinstance(value, int) or abs(value) >= 10**MOST_DIGITS:
        raise ValueError(f"{value!r} is not a whole number of at most {MOST_DIGITS} digits")


def _expect(value: object, kind: Any, what: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{what} must be {getattr(kind, '__name__', kind)}, not {value!r}")
