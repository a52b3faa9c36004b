"""Tally's house rules, with which it scores most games that are kept as plain numbers."""

from scorekeeper.core.messages import Message
from scorekeeper.engine.rules import UsualRules, house_rule, playing_rule


class TallyRules(UsualRules):
    sum: int | None = house_rule(
        None,
        Message("what a hand adds up to; one side may then be `rest`"),
        least=None,
        optional=True,
        is_general=True,
        wording=Message("a hand adds up to {value}"),
    )
    unnamed: str = house_rule(
        "refuse",
        Message("sides that a hand by name leaves out"),
        "refuse",
        "zero",
        "share",
        optional=True,
        is_general=True,
        wording={
            "refuse": Message("a hand by name must name every side"),
            "zero": Message("whoever is not named scores 0"),
            "share": Message("those who are not named share the rest"),
        },
    )
    playing: int | None = playing_rule()
    moon: str = house_rule(
        "none",
        Message("what `NAME moon` does with the sum"),
        "none",
        "add",
        "subtract",
        optional=True,
        is_general=True,
        needs="sum",
        wording={
            "none": Message("there is no shooting the moon"),
            "add": Message("shooting the moon gives the others the points"),
            "subtract": Message("shooting the moon takes the points off"),
        },
    )
    team: int = house_rule(
        1,
        Message("how many players make a side"),
        least=1,
        most=6,
        optional=True,
        wording=Message("partnerships of {value}"),
    )

    @property
    def moon_points(self) -> int:
        """The points for shooting the moon, or 0 in a game without it."""
        return 0 if self.moon == "none" else self.sum or 0
