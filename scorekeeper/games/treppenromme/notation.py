"""Treppenrommé's format is put together from its parser, its spoken forms and its form."""

from collections.abc import Sequence

from scorekeeper.core.errors import AmbiguousError, UnreadableError
from scorekeeper.core.keywords import local_word
from scorekeeper.core.names import BLOCKED
from scorekeeper.core.points import plain_minus
from scorekeeper.core.text import normalise
from scorekeeper.engine.clauses import Clause, split_clauses
from scorekeeper.engine.counted import SITS_OUT, check_one_for_each
from scorekeeper.engine.entry import Entry, UnfinishedHand
from scorekeeper.engine.format import HandFormat, PartStyle
from scorekeeper.engine.scoring import Item, Verb
from scorekeeper.engine.table import Table
from scorekeeper.games.treppenromme import spoken
from scorekeeper.games.treppenromme.entry import Laid, check_parts
from scorekeeper.games.treppenromme.form import TreppenrommeForm
from scorekeeper.games.treppenromme.lay_offs import check_fit
from scorekeeper.games.treppenromme.melds import LAID_PLACES
from scorekeeper.games.treppenromme.parsing import KEYWORDS, SLASH, parse_laid
from scorekeeper.games.treppenromme.parts import Parts
from scorekeeper.games.treppenromme.scoring import laid_items

_LAID_AND_LEFT = ("61/2", "80", "18/24", "/36", "30/5", "/12")


class TreppenrommeFormat(HandFormat):
    entries = (Laid,)
    keywords = KEYWORDS
    standalone_keywords = (BLOCKED,)
    part_style = PartStyle.CLAUSES
    empty_hand = Parts()
    form = TreppenrommeForm()
    fewest_in_a_hand = 2
    from_speech = staticmethod(spoken.from_speech)
    likely_meaning = staticmethod(spoken.likely_meaning)
    could_continue = staticmethod(spoken.could_continue)
    could_be_melds = staticmethod(spoken.could_be_laid)

    def parse_in_seat_order(self, words: Sequence[str], table: Table) -> Entry | UnfinishedHand:
        if not any(SLASH in word for word in words):
            if BLOCKED in map(normalise, words):
                raise UnreadableError(
                    "Counted points need no `blocked`.", "With it, give LAID/LEFT, such as 61/2."
                )
            return super().parse_in_seat_order(words, table)
        words = " ".join(words).replace(f" {SLASH} ", SLASH).split()
        own = [word for word in words if normalise(word) != BLOCKED]
        check_one_for_each(own, table)
        clauses = [
            [name, word if SLASH in word or plain_minus(word) == SITS_OUT else word + SLASH]
            for name, word in zip(table.present, own, strict=True)
        ]
        return Parts().plus(clauses + [[BLOCKED]] * (own != words), table)

    def parse(
        self, verb: Verb | None, clauses: list[Clause], table: Table
    ) -> Entry | UnfinishedHand:
        if verb is Verb.MELD:
            return super().parse(verb, clauses, table)
        return Parts().plus(clauses, table)

    def corrected(
        self, old: Entry, clauses: Sequence[Clause], table: Table
    ) -> UnfinishedHand | None:
        if isinstance(old, Laid):
            return Parts.correcting(old, clauses, table)
        return super().corrected(old, clauses, table)

    def example_placeholders(self, points: Sequence[str], table: Table) -> dict[str, str]:
        quick = " ".join(_LAID_AND_LEFT[: len(points)])
        return super().example_placeholders(points, table) | {"quick": quick}

    def score_cards(self, words: Sequence[str], table: Table) -> list[Item]:
        words = [word for clause in split_clauses(words, table) for word in clause]
        part = parse_laid(words, table.players[0], table)
        if any(lay_off.unplaced for lay_off in part.lay_offs):
            places = [local_word(f"+A:{place}") for place in LAID_PLACES]
            raise AmbiguousError("Say where the '+A' went: {places:or}.", places=places)
        check_parts([part], False, table)
        # The lay-offs may be on melds that are not given.
        check_fit([part._replace(lay_offs=())], table)
        return laid_items(part, table)
