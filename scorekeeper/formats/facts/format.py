"""The format of a hand that is given as what happened in it."""

from collections.abc import Iterator, Sequence

from scorekeeper.core.doubts import Doubt
from scorekeeper.core.messages import Message, as_message
from scorekeeper.engine.counted import Counted
from scorekeeper.engine.entry import Data, Moment, Played, UnfinishedHand
from scorekeeper.engine.final import Final
from scorekeeper.engine.format import Interview
from scorekeeper.engine.game import Game
from scorekeeper.engine.guide import Example
from scorekeeper.engine.scoring import PART, Scored, Verb
from scorekeeper.engine.table import Table
from scorekeeper.formats.facts.declaration import Declaration, FactSet, Owner, facts_of
from scorekeeper.formats.facts.entry import Facts, UnfinishedFacts, with_results
from scorekeeper.formats.facts.examples import made_up_examples, sample_lists
from scorekeeper.formats.facts.form import FactsForm
from scorekeeper.formats.facts.given import GivenFacts
from scorekeeper.formats.facts.hand import (
    CountedHand,
    FinalScores,
    HandSoFar,
    ScoredHand,
    Situation,
)
from scorekeeper.formats.facts.interview import FactsInterview
from scorekeeper.formats.facts.wording import FactsWording
from scorekeeper.formats.numbers import Numbers


class DeclaredFacts(Numbers):
    """A format in which a hand is some declared facts, or else counted points."""

    entries = (Facts,)
    form = FactsForm()
    asking_hint = Message("on an empty line, asks for each fact")

    def __init__(
        self,
        facts: type[FactSet],
        *,
        may_pass: bool = False,
        counts_passed: bool = False,
        home: str | None = None,
        plays_in_pairs: bool = False,
    ) -> None:
        """Take the class that declares the facts.

        If all `may_pass`, `counts_passed` says whether such a hand counts towards the house rule
        `hands`. `home` is the code of the game's own language. Words of any other but English must
        then be typed in full, which keeps short forms short.
        """
        self.declaration = Declaration(facts, facts_of(facts), may_pass, counts_passed)
        self.wording = FactsWording(self.declaration, home)
        self.plays_in_pairs = plays_in_pairs

    @property
    def commands(self) -> list[str]:
        return [Verb.HAND, PART] if self.declaration.owner is Owner.PLAYER else [Verb.HAND]

    def examples(self, table: Table) -> Sequence[Example]:
        return table.game.guide.examples or made_up_examples(table)

    def example_placeholders(self, points: Sequence[str], table: Table) -> dict[str, str]:
        return super().example_placeholders(points, table) | sample_lists(table)

    def load_parts(self, data: Data, table: Table) -> UnfinishedHand:
        if all(map(str.isdecimal, data)):
            return super().load_parts(data, table)
        return UnfinishedFacts(table.game.key).loaded(data, table)

    def asked_in_turn(self, table: Table) -> UnfinishedHand:
        return UnfinishedFacts(table.game.key)

    def interview(self, moment: Moment) -> Interview | None:
        return None if self.declaration.owner is Owner.PLAYER else FactsInterview(moment)

    def after_hand(self, scored: Scored, moment: Moment) -> Scored:
        game = moment.table.game
        if type(game).after_hand is Game.after_hand:  # Most have none, and a replay must be quick.
            return scored
        return with_results(scored, game.after_hand(ScoredHand(scored, moment)), moment.table)

    def _game_doubts(self, played: Played, moment: Moment) -> Iterator[Doubt]:
        if seen := _as_the_game_sees(played, moment):
            for doubt in moment.table.game.doubts(seen):
                yield doubt._replace(said=as_message(doubt.said))


def _as_the_game_sees(played: Played, moment: Moment) -> Situation | None:
    table = moment.table
    match played:
        case Facts() if not GivenFacts(played.given, table).is_passed:
            return played.hand(moment)
        case UnfinishedFacts() if played.missing(moment):
            return HandSoFar(played.given, moment)
        case Counted():
            return CountedHand(played.of_those_playing(table), moment)
        case Final():
            return FinalScores(played.by_side(table), moment)
    return None
