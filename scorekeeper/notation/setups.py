"""This module parses the words of `new` and `amend` into a set-up, and writes them back."""

import datetime
import re
from collections.abc import Callable, Collection, Sequence
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.core.cards import CardLanguage
from scorekeeper.core.dates import parse_date
from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.names import parse_name
from scorekeeper.core.text import normalise, quoted
from scorekeeper.core.words import join, one_line
from scorekeeper.engine.rules import Rules, RuleValue, parse_rules, write_rule
from scorekeeper.engine.seats import Seat
from scorekeeper.engine.table import Setup, Table
from scorekeeper.games.catalogue import NamedGame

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
    game: NamedGame, players: Sequence[str], options: Options, today: datetime.date
) -> Setup:
    """Make the set-up of a new partie from its players and options, as they were typed."""
    rules = _with_rules(game.usual(sum(len(parse_team(word)) for word in players)), options)
    seats = parse_seats(rules, players)
    return with_options(Setup(game.name, seats, seats[0].player, rules, today), options, today)


def _with_rules(rules: Rules, options: Options) -> Rules:
    return rules.having(parse_rules(options.rules, rules)) if options.rules else rules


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
    setup, rules = table.setup, _with_rules(table.rules, options)
    teams = [[table.names[player] for player in side] for side in table.sides]
    if options.rules and not players and rules.make_sides(teams) != teams:
        players = table.present
    if players:
        setup = _reseated(table, parse_seats(rules, players), on_sheet, stored_name)
    return with_options(setup, options, today)


def sample_table(game: NamedGame, cards: CardLanguage | None, rules: Sequence[str] = ()) -> Table:
    """Make a table for showing the rules, and for scoring cards outside any partie."""
    names = ("Ann", "Ben", "Cat", "Dan")[
        : 4 if game.takes_facts and game.usual(4).partners < 3 else 2
    ]
    return Table(parse_setup(game, names, Options(rules=rules), datetime.date.min), cards)


def parse_seats(rules: Rules, players: Sequence[str]) -> tuple[Seat, ...]:
    """Seat the players in order of play, with teams sitting alternately."""
    teams = [parse_team(word) for word in players]
    check_distinct([name for team in teams for name in team])
    rounds = zip_longest(*rules.make_sides(teams))
    seated = [(name, side) for names in rounds for side, name in enumerate(names) if name]
    return tuple(Seat(player, name, side) for player, (name, side) in enumerate(seated))


def check_distinct(names: Sequence[str]) -> None:
    """Refuse a list that has one name twice."""
    seen = set()
    for name in names:
        if normalise(name) in seen:
            raise IllegalError(
                "{name:q} is seated twice.", "Give each player their own name.", name=name
            )
        seen.add(normalise(name))


def with_options(setup: Setup, options: Options, today: datetime.date) -> Setup:
    """Give the set-up with whatever the options change."""
    count = len(setup.seats)
    setup = setup._replace(rules=_with_rules(setup.rules, options).fitted(count, count))
    if options.dealer is not None:
        setup = setup._replace(dealer=Table(setup).find(options.dealer))
    if options.date is not None:
        setup = setup._replace(date=parse_date(options.date, today))
    if options.note is not None:
        setup = setup._replace(note=one_line(options.note) or None)
    return setup


def moved_to(setup: Setup, game: NamedGame) -> Setup:
    """Give the set-up under another game of the same kind."""
    if game.like != setup.rules.key:
        raise IllegalError(
            "This partie is scored like {key}, and {name} is not.",
            "It can move only to a game of its own kind: see `games`.",
            key=setup.rules.key,
            name=game.name,
        )
    return setup._replace(game=game.name)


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
    rules = _rules_for(len(seats), table.setup)
    return table.setup._replace(seats=tuple(seats), dealer=dealer, rules=rules)


def rematch_setup(table: Table, today: datetime.date) -> Setup:
    """Set up the next partie for those who are at the table, with the first deal one seat on."""
    setup = table.setup
    around = [seat.player for seat in table.seats]
    at = around.index(table.holder(setup.dealer))
    dealer = next(p for p in around[at + 1 :] + around if p in table.players)
    if table.seats != setup.seats or table.seating.away:
        seats = parse_seats(table.rules, [table.side_names[side] for side in table.playing])
        dealer = next(seat.player for seat in seats if seat.name == table.names[dealer])
        setup = setup._replace(seats=seats, rules=_rules_for(len(seats), setup))
    return setup._replace(dealer=dealer, date=today, note=None)


def _rules_for(players: int, setup: Setup) -> Rules:
    """Give a set-up's rules for another number of players. A default that depends on it follows."""
    rules = setup.rules.usual(players).having(unusual_rules(setup))
    return rules.fitted(players, before=len(setup.seats))


def parse_uid(word: str) -> str:
    if not _UID.fullmatch(word.lower()):
        raise UnreadableError(
            "{word:q} is not a UUID.", "Leave --uid out to get a new one.", word=word
        )
    return word.lower()


def write_setup(setup: Setup, *, every_rule: bool = False) -> str:
    """Write the words after `new`. Unless `every_rule`, only unusual house rules are written."""
    table = Table(setup)
    words = [setup.game, *table.side_names]
    words += ["--dealer", table.names[setup.dealer], "--date", setup.date.isoformat()]
    if setup.note:
        words += ["--note", setup.note]
    for rule in house_rules(setup, every=every_rule):
        words += ["--rule", rule]
    return join(words)


def house_rules(setup: Setup, *, every: bool = False) -> list[str]:
    """Write as KEY=VALUE the rules in which a partie differs from the defaults, or `every` rule."""
    # A named game may have any rule in force, so its parties must spell out those that are not.
    whole = setup.rules.recorded if setup.game == setup.rules.key else setup.rules.values
    values = whole() if every else unusual_rules(setup)
    unset = setup.rules.later_rules().items()
    return [write_rule(*rule) for rule in values.items() if rule not in unset]


def unusual_rules(setup: Setup) -> dict[str, RuleValue]:
    """Give the house rules in which a partie differs from the defaults of its kind of game."""
    usual = setup.rules.usual(len(setup.seats)).values()
    return {key: value for key, value in setup.rules.values().items() if value != usual[key]}


def parse_team(word: str) -> list[str]:
    """Parse `Ann+Cat`, or a single name, into the names."""
    names = word.split("+")
    if len(names) > 1 and not all(name.strip() for name in names):
        raise UnreadableError(
            "{word:q} needs a name on each side of the +, as in Ann+Cat.", word=word
        )
    return [parse_name(name) for name in names]
