"""The forms that start a partie and change its seats."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.core.errors import GameError
from scorekeeper.core.messages import Message, Phrase, tr
from scorekeeper.core.text import alphabetical
from scorekeeper.engine.controls import (
    MINUS,
    Control,
    Field,
    FormPage,
    FormRow,
    Option,
    player_options,
)
from scorekeeper.engine.rules import HouseRule
from scorekeeper.engine.table import Table
from scorekeeper.games.named import NamedGame, listed_rules
from scorekeeper.scorebook.taps.lines import RULE
from scorekeeper.scorebook.taps.values import Job
from scorekeeper.scorebook.values import Regulars
from scorekeeper.web.phone.forms import ShownForm

_MOST_NAMES = 15
_MOST_GAMES = 3


class Start(NamedTuple):
    """The screen that starts a partie."""

    common: list[NamedGame]
    rare: list[NamedGame]
    chosen: NamedGame | None
    form: ShownForm | None
    fault: Phrase = ""
    """Why the chosen game has no form."""


def start(regulars: Regulars, name: str, present: Sequence[str]) -> Start:
    """Offer the games, and the form of the one that is named or else was played last."""
    games, latest = regulars.games, regulars.games[: min(regulars.played, _MOST_GAMES)]
    chosen = next((game for game in games if game.name == name), latest[0] if latest else None)
    if not chosen:
        return Start(games, [], None, None)
    common = latest if chosen in latest else [*latest[: _MOST_GAMES - 1], chosen]
    screen = Start(common, [game for game in games if game not in common], chosen, None)
    try:
        rules = list(_rule_rows(chosen))
    except GameError as error:
        return screen._replace(fault=error.for_visitors)
    others = _names([name for name in regulars.players if name not in present])
    names = [*(Option(name, name) for name in present), *others]
    players = Field("players", Message("Players"), Control.NAMES, names)
    title = Message("Who plays? Tap them in seat order.")
    rows = [FormRow([players._replace(stays=True)], title), *rules]
    page = FormPage("new", Message("House rules"), rows, filled={"players": ",".join(present)})
    return screen._replace(form=ShownForm(page, Job.NEW, Message("Start"), {"game": chosen.name}))


def _rule_rows(named: NamedGame) -> Iterator[FormRow]:
    """Give a row for each house rule. One that is left empty is as the game usually has it."""
    game = named.usual(4)
    for_four, for_three = game.rules.values(), named.usual(3).rules.values()
    for rule in sorted(listed_rules(named.name, game), key=lambda rule: not rule.is_money):
        usual = for_four[rule.key]
        field = Field(RULE + rule.key, rule.meaning, Control.TEXT)
        if rule.choices:
            others = (each for each in rule.choices if each != usual)
            options = [Option("", _choice(rule, str(usual)))]
            options += (Option(each, _choice(rule, each)) for each in others)
            field = field._replace(control=Control.LIST, options=options)
        elif usual is not None and usual == for_three[rule.key]:
            field = field._replace(hint=str(usual))
        yield FormRow([field], is_rare=not rule.is_money)


def _choice(rule: HouseRule, value: str) -> str:
    if isinstance(rule.wording, Mapping) and value in rule.wording:
        return rule.in_words(value)
    return {"yes": tr("yes"), "no": tr("no")}.get(value, value)


def seating(job: Job, table: Table, regulars: Regulars | None) -> ShownForm:
    """Give the form for another dealer, or for someone who comes or goes."""
    who = Field("who", "", Control.BUTTONS, player_options(table.players, table))
    others = [name for name in (regulars.players if regulars else ()) if name not in table.present]
    name = Field("name", Message("Name"), Control.NAME, _names(others))
    points = Field("points", Message("Starting points"), Control.TEXT, [MINUS], hint="0")

    def ask(field: Field, question: Message) -> FormRow:
        return FormRow([field._replace(label=field.label or question)], question)

    rows = {
        Job.DEALER: [ask(who, Message("Who deals this hand?"))],
        Job.LEAVE: [ask(who, Message("Who leaves?"))],
        Job.SWAP: [ask(who, Message("Who leaves?")), ask(name, Message("Who takes over?"))],
        Job.JOIN: [
            ask(name, Message("Who has come?")),
            ask(who._replace(is_optional=True), Message("After whom do they sit?")),
            FormRow([points]),
        ],
    }
    return ShownForm(FormPage(job, "", rows[Job(job)]), Job(job))


def _names(latest_first: Sequence[str]) -> list[Option]:
    names = list(dict.fromkeys(latest_first))[:_MOST_NAMES]
    return [Option(name, name) for name in sorted(names, key=alphabetical)]
