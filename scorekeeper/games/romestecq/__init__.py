"""In Romestecq two sides count down to 0, by melds and the last trick."""

from scorekeeper.core.messages import Message
from scorekeeper.engine.game import PACK, Feat, Game, Simulation
from scorekeeper.games.romestecq.doubts import doubts
from scorekeeper.games.romestecq.entry import MELDS_KNOWN, STECQ_KNOWN
from scorekeeper.games.romestecq.form import RomestecqForm
from scorekeeper.games.romestecq.guide import GUIDE
from scorekeeper.games.romestecq.melds import HIGH_TRICHE, STECQ, MeldKind
from scorekeeper.games.romestecq.notation import RomestecqNotation
from scorekeeper.games.romestecq.odds import deal
from scorekeeper.games.romestecq.rules import RomestecqRules

ROMESTECQ = Game(
    RomestecqRules,
    GUIDE,
    doubts,
    RomestecqNotation(),
    aliases=("rum-und-stich", "roemstek", "rumstick"),
    form=RomestecqForm(),
    simulation=Simulation(PACK, deal),
    feats=(
        Feat(MeldKind.ROME, Message("Romes"), MELDS_KNOWN),
        Feat(MeldKind.DOUBLE_ROME, Message("Double romes"), MELDS_KNOWN),
        Feat(MeldKind.VILLAGE, Message("Villages"), MELDS_KNOWN),
        Feat(MeldKind.TRICHE, Message("Triches"), MELDS_KNOWN),
        Feat(HIGH_TRICHE, Message("High triches"), MELDS_KNOWN),
        Feat(MeldKind.DOUBLE_NINGRE, Message("Double ningres"), MELDS_KNOWN),
        Feat(MeldKind.VIRLIQUE, Message("Virliques"), MELDS_KNOWN, notable=True),
        Feat(STECQ, Message("Last tricks"), STECQ_KNOWN),
    ),
)
