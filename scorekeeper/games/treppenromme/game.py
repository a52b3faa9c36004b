"""Treppenrommé's seating and house rules."""

from collections.abc import Sequence

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.model import Item, Rules, Verb
from scorekeeper.core.names import BLOCKED
from scorekeeper.core.text import quoted
from scorekeeper.games.clauses import Clause, split_clauses
from scorekeeper.games.house_rules import HouseRule
from scorekeeper.games.protocol import Data, Entry, Feat, Game, Section
from scorekeeper.games.table import Table
from scorekeeper.games.treppenromme.crib import crib
from scorekeeper.games.treppenromme.entry import (
    DOUBLED,
    ENDING_KNOWN,
    MELDS_KNOWN,
    OUT,
    Laid,
    check_parts,
)
from scorekeeper.games.treppenromme.fitting import check_fit
from scorekeeper.games.treppenromme.melds import Place
from scorekeeper.games.treppenromme.reading import KEYWORDS, read_entry, read_laid
from scorekeeper.games.treppenromme.values import LAY_OFF, RUN, SET, UNMELDED, laid_items

_PLAYERS = range(2, 7)


class Treppenromme(Game):
    key = "treppenromme"
    title = "Treppenrommé"
    summary = "a German rummy: 2 to 6 players climb to 500"
    aliases = ("treppenrommé", "staircase-rummy")
    seating = "2 to 6 names in order of play."
    examples = (
        ("{0} 777 QKA2 out", "each player's melds, and who is out"),
        ("{1} 456 +3 left K 9", "lay-offs take a +; then what is left in hand"),
        ("{numbers}", "or give everyone's points as counted"),
    )
    sample = (
        "new treppenromme Ann Ben Cat",
        "hand Ann 777 QKA2 out, Ben 456 +3 left K 9, Cat left A 5",
        "hand 35 162 48",
        "hand Ann=40 left=12, Ben=75 left=22, Cat=130 out",
        "hand 171 20 64",
        "hand 24 151 96",
        "hand Ann 999 left 4 2, Ben AAA 10JQK 5678 out, Cat left K Q 3",
    )
    keywords = KEYWORDS
    clause_words = (BLOCKED,)
    feats = (
        Feat(OUT, "Times out", ENDING_KNOWN),
        Feat(DOUBLED, "Times doubled", ENDING_KNOWN),
        Feat(BLOCKED, "Blocked hands", ENDING_KNOWN),
        Feat(SET, "Sets", MELDS_KNOWN),
        Feat(RUN, "Runs", MELDS_KNOWN),
        Feat(LAY_OFF, "Lay-offs", MELDS_KNOWN),
    )
    entered_in_parts = True
    lead = 0

    def house_rules(self, players: int) -> tuple[HouseRule, ...]:
        return (
            HouseRule("target", 500, "the total that wins", least=1),
            HouseRule(UNMELDED, 2, "the factor for a hand that laid nothing"),
            HouseRule(Place.SET.rule, 15, "an ace in a set"),
            HouseRule(Place.HIGH.rule, 10, "an ace at the top of a run"),
            HouseRule(Place.CORNER.rule, 5, "an ace inside a run"),
            HouseRule(Place.LOW.rule, 1, "an ace at the bottom of a run"),
            HouseRule(Place.LEFT.rule, 15, "an ace left in a hand"),
        )

    def form_sides(self, teams: list[list[str]]) -> list[list[str]]:
        for team in teams:
            if len(team) > 1:
                raise IllegalError(
                    f"{quoted('+'.join(team))} is a team, and in Treppenrommé each plays alone."
                )
        if len(teams) not in _PLAYERS:
            raise IllegalError(f"Treppenrommé takes 2 to 6 players, not {len(teams)}.")
        return teams

    def crib(self, rules: Rules) -> list[Section]:
        return crib(rules)

    def read(self, verb: Verb | None, clauses: list[Clause], table: Table) -> Entry:
        if verb is Verb.MELD:
            return super().read(verb, clauses, table)
        return read_entry(clauses, table)

    def load(self, data: Data) -> Entry:
        return Laid.load(data)

    def appraise(self, words: Sequence[str], table: Table) -> list[Item]:
        words = [word for clause in split_clauses(words, table) for word in clause]
        part = read_laid(words, table.players[0], table)
        if any(lay_off.unplaced for lay_off in part.lay_offs):
            raise AmbiguousError("Say where the '+A' went: +A:set, +A:high, +A:corner or +A:low.")
        check_parts([part], False, table)
        # The lay-offs may be on melds that are not given.
        check_fit([part._replace(lay_offs=())], table)
        return laid_items(part, table)
