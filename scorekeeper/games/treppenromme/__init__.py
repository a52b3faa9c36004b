"""Treppenrommé is a rummy in which each player climbs to 500."""

from collections.abc import Iterator

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message
from scorekeeper.core.names import BLOCKED
from scorekeeper.engine.entry import PlayedAt
from scorekeeper.engine.game import Feat, Game
from scorekeeper.engine.plan import TablePlan
from scorekeeper.engine.simulation import MODEL, Simulation
from scorekeeper.games.treppenromme.doubts import doubts
from scorekeeper.games.treppenromme.entry import DOUBLED, ENDING_KNOWN, MELDS_KNOWN, OUT
from scorekeeper.games.treppenromme.guide import GUIDE
from scorekeeper.games.treppenromme.notation import TreppenrommeFormat
from scorekeeper.games.treppenromme.rules import TreppenrommeRules
from scorekeeper.games.treppenromme.scoring import LAY_OFF, RUN, SET
from scorekeeper.games.treppenromme.simulation import deal


class Treppenromme(Game):
    key, guide = "treppenromme", GUIDE
    format = TreppenrommeFormat()
    rules = TreppenrommeRules()
    plan = TablePlan(range(2, 7), lead=0)
    simulation = Simulation(MODEL, deal)
    feats = (
        Feat(OUT, Message("Times out"), ENDING_KNOWN),
        Feat(DOUBLED, Message("Times doubled"), ENDING_KNOWN),
        Feat(BLOCKED, Message("Blocked hands"), ENDING_KNOWN),
        Feat(SET, Message("Sets"), MELDS_KNOWN),
        Feat(RUN, Message("Runs"), MELDS_KNOWN),
        Feat(LAY_OFF, Message("Lay-offs"), MELDS_KNOWN),
    )

    def doubts(self, played: PlayedAt) -> Iterator[Doubt]:
        return doubts(*played)
