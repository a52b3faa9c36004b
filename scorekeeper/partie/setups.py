"""Parses the words of `new` and `amend` into a set-up, and writes them back."""

import datetime
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.dates import parse_date
from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.names import check_distinct, parse_team
from scorekeeper.core.text import quoted
from scorekeeper.core.words import join, one_line
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import RuleValue, write_rule
from scorekeeper.engine.seats import Seat
from scorekeeper.engine.table import Setup, Table
from scorekeeper.games.built_in import title
from scorekeeper.games.house_rules import with_rules
from scorekeeper.games.named import NamedGame
from scorekeeper.games.registry import like_of, with_scoring

_NAMES = ("Ann", "Ben", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lou")
_UID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


class Options(NamedTuple):
    """The options of `new` and `amend`, as typed."""

    dealer: str | None = None
    date: str | None = None
    note: str | None = None
    rules: Sequence[str] = ()


def option_words(options: Options) -> list[str]:
    """Write the options of `new` as the words of a command."""
    dealer, date, note, rules = options
    pairs = [("--dealer", dealer), ("--date", date), ("--note", note)]
    pairs += [("--rule", rule) for rule in rules]
    return [f"{flag}={value}" for flag, value in pairs if value is not None]


def parse_setup(
    named: NamedGame, players: Sequence[str], options: Options, today: datetime.date
) -> Setup:
    """Make the set-up of a new partie from its players and options, as they were typed."""
    game = with_rules(named.usual(count_players(players)), options.rules)
    return seated(named.name, game, players, options, today)


def count_players(players: Sequence[str]) -> int:
    return sum(len(parse_team(word)) for word in players)


def seated(
    name: str, game: Game, players: Sequence[str], options: Options, today: datetime.date
) -> Setup:
    """Make the set-up of a game that has its house rules already."""
    seats = parse_seats(game, players)
    setup = Setup(name, seats, seats[0].player, game, today)
    return with_options(setup, options._replace(rules=()), today)


def amended(
    table: Table,
    players: Sequence[str],
    options: Options,
    on_sheet: Collection[int],
    stored_name: Callable[[str], str],
    today: datetime.date,
) -> Setup:
    """Give a partie's first set-up with new players or options.

    A house rule such as `team` may form other sides of the same players. `on_sheet` are the
    players whom the lines mention.
    """
    setup, game = table.setup, with_rules(table.game, options.rules)
    teams = [[table.names[player] for player in side] for side in table.sides]
    if options.rules and not players and game.seat(teams) != teams:
        players = table.present
    if players:
        setup = _reseated(table, parse_seats(game, players), on_sheet, stored_name)
    return with_options(setup, options, today)


def sample_table(game: NamedGame, cards: CardLanguage | None, rules: Sequence[str] = ()) -> Table:
    """Make a table for showing the rules, and for scoring cards outside any partie."""
    usual = with_rules(game.usual(0), rules)
    plan = usual.plan
    count = max(plan.sides[0], *(plan.hand_size or [0])[:1], usual.rules.playing or 0)
    count = (
        2 * plan.partners if plan.partners > 1 else min(plan.usual_size or count, plan.sides[-1])
    )
    return Table(parse_setup(game, _NAMES[:count], Options(rules=rules), datetime.date.min), cards)


def parse_seats(game: Game, players: Sequence[str]) -> tuple[Seat, ...]:
    """Seat the players in order of play, with teams sitting alternately."""
    teams = [parse_team(word) for word in players]
    check_distinct([name for team in teams for name in team])
    rounds = zip_longest(*game.seat(teams))
    seated = [(name, side) for names in rounds for side, name in enumerate(names) if name]
    return tuple(Seat(player, name, side) for player, (name, side) in enumerate(seated))


def with_options(setup: Setup, options: Options, today: datetime.date) -> Setup:
    """Give the set-up with whatever the options change."""
    count, game = len(setup.seats), with_rules(setup.game, options.rules)
    setup = setup._replace(game=game.having(game.rules.fitted(count, count).values()))
    if options.dealer is not None:
        setup = setup._replace(dealer=Table(setup).find(options.dealer))
    if options.date is not None:
        setup = setup._replace(date=parse_date(options.date, today))
    if options.note is not None:
        setup = setup._replace(note=one_line(options.note) or None)
    return setup


def moved_to(setup: Setup, game: NamedGame) -> Setup:
    """Give the set-up under another game of the same kind."""
    if game.like != (like := like_of(setup.game.key)):
        raise IllegalError(
            "This partie is scored like {key}, and {name} is not.",
            "It can move only to a game of its own kind: see `games`.",
            key=like,
            name=game.name,
        )
    return setup._replace(
        game_name=game.name, game=type(setup.game)(setup.game.rules, title(game.name))
    )


def _reseated(
    table: Table,
    typed: Sequence[Seat],
    on_sheet: Collection[int],
    stored_name: Callable[[str], str],
) -> Setup:
    """Give the set-up with new seats. A line follows its player, or the one who replaces them."""
    seats = [seat._replace(name=stored_name(seat.name)) for seat in typed]
    check_distinct([seat.name for seat in seats])
    numbers = {seat.name: table.seated(seat.name) for seat in seats}
    new = [name for name, player in numbers.items() if player is None]
    gone = [player for player in table.players if player not in numbers.values()]
    if len(new) == len(gone) == 1:
        fresh = gone
    elif new and any(player in on_sheet for player in gone):
        raise AmbiguousError(
            "It is unclear whether {new:or} takes over the lines of {names:or}.",
            "Change one name at a time.",
            new=map(quoted, new),
            names=(table.names[player] for player in gone),
        )
    else:
        fresh = [max(*table.players, *on_sheet) + 1 + index for index in range(len(new))]
    numbers |= dict(zip(new, fresh, strict=True))
    seats = [seat._replace(player=numbers[seat.name] or 0) for seat in seats]
    dealer = table.setup.dealer if table.setup.dealer in numbers.values() else seats[0].player
    game = _game_for(len(seats), table.setup)
    return table.setup._replace(seats=tuple(seats), dealer=dealer, game=game)


def rematch_setup(table: Table, today: datetime.date) -> Setup:
    """Set up the next partie for those who are at the table, with the first deal one seat on."""
    setup = table.setup
    around = [seat.player for seat in table.seats]
    at = around.index(table.holder(setup.dealer))
    dealer = next(p for p in around[at + 1 :] + around if p in table.players)
    if table.seats != setup.seats or table.seating.away:
        seats = parse_seats(table.game, [table.side_names[side] for side in table.playing])
        dealer = next(seat.player for seat in seats if seat.name == table.names[dealer])
        setup = setup._replace(seats=seats, game=_game_for(len(seats), setup))
    return setup._replace(dealer=dealer, date=today, note=None)


def _game_for(players: int, setup: Setup) -> Game:
    """Give a set-up's game for another number of players. A default that depends on it follows."""
    rules = type(setup.game.rules)().usual(players).having(_set_rules(setup))
    return setup.game.having(rules.fitted(players, before=len(setup.seats)).values())


def _set_rules(setup: Setup) -> dict[str, RuleValue]:
    """Give the house rules of a partie that are not as they would be if nobody had set them."""
    rules = setup.game.rules
    unset = type(rules)().usual(len(setup.seats)).values()
    return {key: value for key, value in rules.values().items() if value != unset[key]}


def parse_uid(word: str) -> str:
    if not _UID.fullmatch(word.lower()):
        raise UnreadableError(
            "{word:q} is not a UUID.", "Leave --uid out to get a new one.", word=word
        )
    return word.lower()


def write_setup(setup: Setup, rules: Mapping[str, RuleValue] | None = None) -> str:
    """Write the words after `new`, with some house `rules`, or else with those that are set."""
    table = Table(setup)
    words = [setup.game_name, *table.side_names]
    words += ["--dealer", table.names[setup.dealer], "--date", setup.date.isoformat()]
    if setup.note:
        words += ["--note", setup.note]
    for rule in with_scoring(setup.game.key, _set_rules(setup) if rules is None else rules).items():
        words += ["--rule", write_rule(*rule)]
    return join(words)
