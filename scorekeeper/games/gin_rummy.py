"""Gin Rummy is scored from how a hand ended, and the deadwood that was left."""

from collections.abc import Iterator

from scorekeeper.gamekit import (
    Carry,
    DeclaredFacts,
    Game,
    Guide,
    Hand,
    IllegalError,
    Message,
    Points,
    Result,
    ScoredHand,
    Section,
    TableFacts,
    TablePlan,
    UsualRules,
    Winners,
    choice,
    house_rule,
    number,
    player,
    word,
)

_MOST_DEADWOOD = 98
_BOXES = Carry("boxes", Message("Hands won"), is_by_side=True)
_GINS = {"gin": Message("gin"), "big-gin": Message("big gin")}


class GinFacts(TableFacts):
    ender: int = player(Message("Player"), 0, question=Message("Who ended the hand?"))
    ending: str = choice(
        Message("Knock or gin"),
        word("knocks", Message("knocks"), "knock", de="klopft", fr="frappe", nl="klopt"),
        *(word(key, label) for key, label in _GINS.items()),
        needed=True,
    )
    deadwood: int | None = number(
        word("", Message("Own deadwood")),
        0,
        _MOST_DEADWOOD,
        None,
        bare=True,
        needed=True,
        only_with=("knocks",),
        said=str,
        runs_on=True,
    )
    against: int = number(
        word("against", Message("The other's deadwood"), de="gegen", fr="contre", nl="tegen"),
        0,
        _MOST_DEADWOOD,
        bare=True,
        needed=True,
        said=lambda points: Message("against {points}", points=points),
        runs_on=True,
    )


GUIDE = Guide(
    summary=Message("two play, and whoever knocks or goes gin scores the other's deadwood"),
    examples=(
        ("{0} knocks 4 against 21", Message("the knocker's deadwood, and the other's")),
        ("{1} gin 27", Message("a gin or a big-gin, and the other's deadwood")),
        ("passed", Message("nobody ended the hand")),
        ("{numbers}", Message("or the points, as counted")),
    ),
    points=(17, 0),
    sections=(
        Section(
            Message("Scoring"),
            Message(
                "A knocker with less deadwood scores the difference. Otherwise the other scores "
                "it, and {undercut} for the undercut. Gin scores the other's deadwood and {gin}."
            ),
        ),
        Section(
            Message("The end"),
            Message(
                "Whoever reaches the target wins, and gets {game} more, and another {shutout} if "
                "the other has won no hand. Each then gets {box} for every hand that they won."
            ),
        ),
    ),
)


class GinRules(UsualRules):
    knock: int = house_rule(10, Message("the most deadwood to knock with"))
    undercut: int = house_rule(25, Message("points for an undercut"))
    gin: int = house_rule(25, Message("points for a gin"))
    big_gin: int = house_rule(31, Message("points for a big gin"))
    game: int = house_rule(100, Message("points for reaching the target"))
    shutout: int = house_rule(100, Message("points for winning every hand"))
    box: int = house_rule(25, Message("points at the end for each hand won"))


class GinRummy(Game):
    key, guide = "gin-rummy", GUIDE
    format = DeclaredFacts(GinFacts, may_pass=True)
    rules: GinRules = GinRules(target=100)
    plan = TablePlan(sides=range(2, 3))
    carries = (_BOXES,)

    def check(self, hand: Hand[GinFacts]) -> None:
        [facts] = hand.facts.values()
        if facts.ending in _GINS and facts.deadwood is not None:
            raise IllegalError("A gin has no deadwood, so give only the other's.")
        if facts.deadwood == 0:
            raise IllegalError("A knock with no deadwood is a gin.")
        if (facts.deadwood or 0) > self.rules.knock:
            raise IllegalError("Nobody may knock with more than {most}.", most=self.rules.knock)

    def score(self, hand: Hand[GinFacts]) -> Iterator[Result]:
        [(ender, facts)] = hand.facts.items()
        own, label = facts.deadwood or 0, Message("deadwood")
        low, high = sorted((own, facts.against))
        working = [Message("{high} less {low}", high=high, low=low)]
        if facts.ending in _GINS:
            bonus = self.rules.gin if facts.ending == "gin" else self.rules.big_gin
            yield Points(ender, "deadwood", label, facts.against)
            yield Points(ender, facts.ending, _GINS[facts.ending], bonus)
        elif own < facts.against:
            yield Points(ender, "deadwood", label, high - low, working)
        else:
            other = hand.opponent(ender)
            yield Points(other, "deadwood", label, high - low, working)
            yield Points(other, "undercut", Message("undercut"), self.rules.undercut)

    def after_hand(self, hand: ScoredHand) -> Iterator[Result]:
        """Count the hands that each has won, and add the bonuses once someone is at the target."""
        points, rules = hand.points, self.rules
        boxes = {
            p: hand.carried(_BOXES, p) + (points[p] > points[hand.opponent(p)]) for p in points
        }
        yield from (_BOXES.of(count, player=p) for p, count in boxes.items())
        [winner, *level] = self.goal.leaders(hand.totals)
        if level or rules.target is None or max(hand.totals.values()) < rules.target:
            return
        yield Winners([winner])
        yield Points(winner, "game", Message("game bonus"), rules.game)
        if not boxes[hand.opponent(winner)]:
            yield Points(winner, "shutout", Message("shutout"), rules.shutout)
        for who in filter(boxes.get, boxes):
            working = [Message("{hands} times {points}", hands=boxes[who], points=rules.box)]
            yield Points(who, "boxes", Message("boxes"), boxes[who] * rules.box, working)
