"""Tally: any other game, as one number for each side in each hand."""

from scorekeeper.games.game import Game
from scorekeeper.games.tally.form import TallyForm
from scorekeeper.games.tally.guide import GUIDE
from scorekeeper.games.tally.notation import TallyNotation
from scorekeeper.games.tally.rules import TallyRules

TALLY = Game(TallyRules, GUIDE, TallyNotation(), form=TallyForm())
