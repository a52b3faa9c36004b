"""A table plan says how many can sit down to a game, and how they form sides."""

from typing import NamedTuple

from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message, Plural

Teams = list[list[str]]
"""The names of some sides, each of which is a team or a single player."""


class TablePlan(NamedTuple):
    """How the table of a game is arranged."""

    sides: range = range(2, 13)
    """The numbers of sides that can be seated."""
    partners: int = 1
    """The players in a side. With more than 1, two partnerships play."""
    takes_teams: bool = False
    """Whether a side may also be a team that is typed as `Ann+Cat`."""
    hand_size: range | None = None
    """How many can play a hand, in a game where the dealer sits out if more are seated."""
    usual_size: int | None = None
    """The number of players that a draw seats at a table, if that is not the rule `playing`."""
    lead: int | None = None
    """The number of seats from the dealer to whoever plays first, if the game says."""
    deal_moves: bool = True
    """Whether the next seat deals after each hand."""
    is_counter_clockwise: bool = False
    """Whether play goes to the right, which a newcomer would not expect."""

    @property
    def sides_come_and_go(self) -> bool:
        """Whether a side may join or leave in the middle of a partie."""
        return self.partners == 1 and len(self.sides) > 1

    @property
    def hint(self) -> Message:
        """A sentence that says how to type the players."""
        if self.partners == 2:
            return Message(
                "Four names in order of play, so that partners sit opposite. Or two team names."
            )
        if self.takes_teams or self.partners > 2:
            return Message("Names in order of play. Ann+Cat is a team.")
        least, most = self.sides[0], self.sides[-1]
        if least == most:
            return Message("{count} names in order of play.", count=most)
        return Message("{least} to {most} names in order of play.", least=least, most=most)

    def seat(self, teams: Teams, title: str) -> Teams:
        """Group the teams and single players that were typed into sides, or refuse them."""
        if self.partners > 1:
            return _partnerships(teams, self.partners)
        for team in () if self.takes_teams else teams:
            if len(team) > 1:
                raise IllegalError(
                    "{team:q} is a team, and in {title} each plays alone.",
                    team="+".join(team),
                    title=title,
                )
        if len(teams) not in self.sides:
            raise IllegalError(self._wrong_number(len(teams), title))
        return teams

    def _wrong_number(self, typed: int, title: str) -> Message:
        least, most = self.sides[0], self.sides[-1]
        if least == most:
            return Plural(
                "{title} takes {count} player, not {typed}.",
                "{title} takes {count} players, not {typed}.",
                most,
                title=title,
                typed=typed,
            )
        places = {"title": title, "least": least, "most": most, "count": typed}
        if self.takes_teams:
            return Message("{title} takes {least} to {most} sides, not {count}.", **places)
        return Message("{title} takes {least} to {most} players, not {count}.", **places)


def _partnerships(teams: Teams, size: int) -> Teams:
    """Make two sides of that size. Two names alone are two sides, such as Us and Them."""
    names = [name for team in teams for name in team]
    if len(teams) == len(names) and len(names) in (2, 2 * size):
        return [names[::2], names[1::2]]
    if [len(team) for team in teams] != [size, size]:
        raise IllegalError(
            "{typed:q} is not two partnerships of {size}.",
            "Give {count} names in order of play, or both teams with +.",
            typed=" ".join("+".join(team) for team in teams),
            size=size,
            count=2 * size,
        )
    return teams
