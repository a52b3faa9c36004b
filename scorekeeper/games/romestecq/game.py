"""Romestecq's seating, house rules and countdown."""

from collections.abc import Sequence

from scorekeeper.core.errors import AmbiguousError, IllegalError
from scorekeeper.core.model import ON_POINTS, Item, Rules, Verb, Win
from scorekeeper.core.text import quoted
from scorekeeper.games.clauses import Clause, split_clauses
from scorekeeper.games.house_rules import HouseRule
from scorekeeper.games.protocol import Data, Doubt, Entry, Feat, Game, Moment, Section
from scorekeeper.games.romestecq.crib import OFFENCES, crib
from scorekeeper.games.romestecq.entry import MELDS_KNOWN, STECQ_KNOWN, Announced, meld_items
from scorekeeper.games.romestecq.holdings import check_deal, most_from_melds
from scorekeeper.games.romestecq.melds import HIGH_TRICHE, STECQ, Kind
from scorekeeper.games.romestecq.reading import KEYWORDS, read_entry, read_items
from scorekeeper.games.table import Table


class Romestecq(Game):
    key = "romestecq"
    title = "Romestecq"
    summary = "a Dutch trick-taking game: two sides count down from 21, or 36 with six players"
    aliases = ("rum-und-stich", "roemstek", "rumstick")
    seating = "2, 4 or 6 names in order of play. Alternate seats are partners."
    examples = (
        ("{1} 77", "mark a meld as it is announced, by its cards or its name"),
        ("{0} triche 9, {1} stecq", "the last trick closes the hand"),
        ("{numbers}", "or give each side's points as counted"),
    )
    sample = (
        "new romestecq Ann+Cat Ben+Dan --rule start=9",
        "hand Ben rome, Ann triche K, Dan village, Cat stecq",
        "penalty exposed-card",
        "meld Cat 99977",
        "hand Dan KK, Ann rome 8, Ben stecq",
    )
    keywords = KEYWORDS
    offences = OFFENCES
    feats = (
        Feat(Kind.ROME, "Romes", MELDS_KNOWN),
        Feat(Kind.DOUBLE_ROME, "Double romes", MELDS_KNOWN),
        Feat(Kind.VILLAGE, "Villages", MELDS_KNOWN),
        Feat(Kind.TRICHE, "Triches", MELDS_KNOWN),
        Feat(HIGH_TRICHE, "High triches", MELDS_KNOWN),
        Feat(Kind.DOUBLE_NINGRE, "Double ningres", MELDS_KNOWN),
        Feat(Kind.VIRLIQUE, "Virliques", MELDS_KNOWN, notable=True),
        Feat(STECQ, "Last tricks", STECQ_KNOWN),
    )
    counts_down = True
    lead = 1

    def house_rules(self, players: int) -> tuple[HouseRule, ...]:
        return (
            HouseRule("start", 36 if players == 6 else 21, "the count (36 for six)", least=1),
            HouseRule("double-ningre", 3, "points for a double ningre"),
            HouseRule(HIGH_TRICHE, 3, "points for three aces or kings"),
            HouseRule("triche", 2, "points for a lower triche"),
            HouseRule("village", 2, "points for a village"),
            HouseRule("double-rome", 2, "points for a double rome"),
            HouseRule("rome", 1, "points for a rome"),
            HouseRule(STECQ, 1, "points for the last trick"),
            HouseRule("penalty", 3, "points for an opponent's penalty"),
            HouseRule("dealer", "fixed", "whether the deal moves on", ("fixed", "rotates")),
        )

    def form_sides(self, teams: list[list[str]]) -> list[list[str]]:
        names = [name for team in teams for name in team]
        if len(names) not in (2, 4, 6):
            raise IllegalError(f"Romestecq takes 2, 4 or 6 players, not {len(names)}.")
        if len(teams) == len(names):
            return [names[::2], names[1::2]]
        if len(teams) != 2 or len(teams[0]) != len(teams[1]):
            typed = " ".join("+".join(team) for team in teams)
            raise IllegalError(
                f"{quoted(typed)} is not two sides of the same size. "
                "Give both teams with +, or just the seats in order."
            )
        return teams

    def crib(self, rules: Rules) -> list[Section]:
        return crib(rules)

    def start(self, rules: Rules) -> int:
        return int(rules["start"] or 0)

    def target(self, rules: Rules) -> int:
        return 0

    def deal_moves(self, rules: Rules) -> bool:
        return rules["dealer"] == "rotates"

    def read(self, verb: Verb | None, clauses: list[Clause], table: Table) -> Entry:
        return read_entry(verb, clauses, table)

    def load(self, data: Data) -> Entry:
        return Announced.load(data)

    def appraise(self, words: Sequence[str], table: Table) -> list[Item]:
        words = [word for clause in split_clauses(words, table) for word in clause]
        announcements, last_tricks = read_items(words, table.players[0], table)
        check_deal(announcements, table)
        items = [item for each in announcements for item in meld_items(each, table)]
        if last_tricks:
            items.append(Item(0, None, STECQ, STECQ, table.value(STECQ)))
        return items

    def check_counted(self, points: Sequence[int], moment: Moment) -> None:
        if min(points) < 0:
            raise IllegalError(
                f"'{min(points)}' is negative. Give the points earned: they come off the count."
            )
        if not moment.win and all(p >= left for p, left in zip(points, moment.scores, strict=True)):
            raise AmbiguousError(
                "Both sides would reach zero, and counted points do not say who was first. "
                "Give the hand item by item, in the order announced."
            )

    def doubt_counted(self, points: Sequence[int], moment: Moment) -> Doubt | None:
        table = moment.table
        stecq = table.value(STECQ)
        if sum(points) < stecq:
            return Doubt("That gives nobody the last trick, which every hand has.")
        earned = [sum(pair) for pair in zip(points, moment.marked or (0, 0), strict=True)]
        for total, players, who in (
            (max(earned), len(table.sides[0]), "one side"),
            (sum(earned), len(table.players), "both sides"),
        ):
            most = most_from_melds(players, table) + stecq
            if total > most:
                return Doubt(f"{total} for {who} is more than one hand can yield ({most}).")
        return None

    def charge(self, offender: int, points: int, table: Table) -> tuple[int, int]:
        return 1 - table.side_of[offender], points

    def winner(self, scores: Sequence[int], verb: Verb, table: Table) -> Win | None:
        if min(scores) > 0:
            return None
        return Win(self.leaders(scores, table.rules), ON_POINTS, "on points")
