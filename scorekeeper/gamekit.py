"""All that a game is written with. `docs/own-games.md` teaches it.

These names are public. The built-in games of facts use nothing else.
"""

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.errors import IllegalError, ImpossibleError
from scorekeeper.core.messages import Message, Plural
from scorekeeper.engine.bock import BOCK, BOCK_SECTION
from scorekeeper.engine.game import Game
from scorekeeper.engine.goal import Goal
from scorekeeper.engine.guide import Guide, Section
from scorekeeper.engine.plan import TablePlan, Teams
from scorekeeper.engine.rules import UsualRules, bock_rule, house_rule, playing_rule
from scorekeeper.engine.scoring import Carry
from scorekeeper.formats.facts.declaration import (
    PlayerFacts,
    SideFacts,
    TableFacts,
    choice,
    flag,
    number,
    player,
    word,
)
from scorekeeper.formats.facts.format import DeclaredFacts
from scorekeeper.formats.facts.hand import (
    Contract,
    CountedHand,
    FinalScores,
    Hand,
    HandSoFar,
    Points,
    Result,
    ScoredHand,
    Situation,
    Winners,
)
from scorekeeper.formats.facts.tricks import bid, tricks

__all__ = [
    "BOCK",
    "BOCK_SECTION",
    "Carry",
    "Contract",
    "CountedHand",
    "DeclaredFacts",
    "Doubt",
    "FinalScores",
    "Game",
    "Goal",
    "Guide",
    "Hand",
    "HandSoFar",
    "IllegalError",
    "ImpossibleError",
    "Message",
    "PlayerFacts",
    "Plural",
    "Points",
    "Result",
    "ScoredHand",
    "Section",
    "SideFacts",
    "Situation",
    "TableFacts",
    "TablePlan",
    "Teams",
    "UsualRules",
    "Winners",
    "bid",
    "bock_rule",
    "choice",
    "flag",
    "house_rule",
    "number",
    "player",
    "playing_rule",
    "tricks",
    "word",
]
