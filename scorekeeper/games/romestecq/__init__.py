"""Romestecq: two sides count down, by melds and the last trick."""

from scorekeeper.core.messages import Message
from scorekeeper.engine.game import PACK, Dealing, Feat, Game
from scorekeeper.games.romestecq.entry import MELDS_KNOWN, STECQ_KNOWN
from scorekeeper.games.romestecq.form import RomestecqForm
from scorekeeper.games.romestecq.guide import GUIDE
from scorekeeper.games.romestecq.melds import HIGH_TRICHE, STECQ, Kind
from scorekeeper.games.romestecq.notation import RomestecqNotation
from scorekeeper.games.romestecq.odds import deal
from scorekeeper.games.romestecq.rules import RomestecqRules

ROMESTECQ = Game(
    RomestecqRules,
    GUIDE,
    RomestecqNotation(),
    aliases=("rum-und-stich", "roemstek", "rumstick"),
    form=RomestecqForm(),
    dealing=Dealing(PACK, deal),
    feats=(
        Feat(Kind.ROME, Message("Romes"), MELDS_KNOWN),
        Feat(Kind.DOUBLE_ROME, Message("Double romes"), MELDS_KNOWN),
        Feat(Kind.VILLAGE, Message("Villages"), MELDS_KNOWN),
        Feat(Kind.TRICHE, Message("Triches"), MELDS_KNOWN),
        Feat(HIGH_TRICHE, Message("High triches"), MELDS_KNOWN),
        Feat(Kind.DOUBLE_NINGRE, Message("Double ningres"), MELDS_KNOWN),
        Feat(Kind.VIRLIQUE, Message("Virliques"), MELDS_KNOWN, notable=True),
        Feat(STECQ, Message("Last tricks"), STECQ_KNOWN),
    ),
)
