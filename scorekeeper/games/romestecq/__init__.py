"""In Romestecq two sides count down to 0, by melds and the last trick."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError
from scorekeeper.core.messages import Message
from scorekeeper.engine.entry import PlayedAt
from scorekeeper.engine.game import Feat, Game
from scorekeeper.engine.goal import Goal
from scorekeeper.engine.plan import TablePlan, Teams
from scorekeeper.engine.simulation import PACK, Simulation
from scorekeeper.games.romestecq.doubts import doubts
from scorekeeper.games.romestecq.entry import MELDS_KNOWN, STECQ_KNOWN
from scorekeeper.games.romestecq.guide import GUIDE
from scorekeeper.games.romestecq.melds import HIGH_TRICHE, STECQ, MeldKind
from scorekeeper.games.romestecq.notation import RomestecqFormat
from scorekeeper.games.romestecq.odds import deal
from scorekeeper.games.romestecq.rules import OFFENCES, RomestecqRules


class Romestecq(Game):
    key, guide, offences = "romestecq", GUIDE, OFFENCES
    format = RomestecqFormat()
    rules: RomestecqRules = RomestecqRules()
    simulation = Simulation(PACK, deal)
    feats = (
        Feat(MeldKind.ROME, Message("Romes"), MELDS_KNOWN),
        Feat(MeldKind.DOUBLE_ROME, Message("Double romes"), MELDS_KNOWN),
        Feat(MeldKind.VILLAGE, Message("Villages"), MELDS_KNOWN),
        Feat(MeldKind.TRICHE, Message("Triches"), MELDS_KNOWN),
        Feat(HIGH_TRICHE, Message("High triches"), MELDS_KNOWN),
        Feat(MeldKind.DOUBLE_NINGRE, Message("Double ningres"), MELDS_KNOWN),
        Feat(MeldKind.VIRLIQUE, Message("Virliques"), MELDS_KNOWN, notable=True),
        Feat(STECQ, Message("Last tricks"), STECQ_KNOWN),
    )

    @cached_property
    def plan(self) -> TablePlan:
        deal_moves = self.rules.dealer == "rotates"
        return TablePlan(range(2, 3), lead=1, deal_moves=deal_moves, is_counter_clockwise=True)

    @cached_property
    def goal(self) -> Goal:
        return Goal(target=0, start=self.rules.start, direction=-1)

    def seat(self, teams: Teams) -> Teams:
        names = [name for team in teams for name in team]
        if len(names) not in (2, 4, 6):
            raise IllegalError("Romestecq takes 2, 4 or 6 players, not {count}.", count=len(names))
        if len(teams) == len(names):
            return [names[::2], names[1::2]]
        if len(teams) != 2 or len(teams[0]) != len(teams[1]):
            typed = " ".join("+".join(team) for team in teams)
            raise IllegalError(
                "{typed:q} is not two sides of the same size.",
                "Give both teams with +, or just the seats in order.",
                typed=typed,
            )
        return teams

    def doubts(self, played: PlayedAt) -> Iterator[Doubt]:
        return doubts(*played)

    def winners(self, scores: Mapping[int, int], closed: int | None) -> tuple[int, ...]:
        return self.goal.leaders(scores) if min(scores.values()) <= 0 else ()

    def charge(self, side: int, points: int | None) -> tuple[int, int]:
        return 1 - side, self.rules.penalty if points is None else points
