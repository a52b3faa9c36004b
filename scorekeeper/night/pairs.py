"""Some nights keep pairs together. This module finds the pairs among those who are to be drawn."""

from collections.abc import Sequence

from scorekeeper.core.errors import IllegalError

Team = Sequence[str]
"""The names of a pair, or one name alone."""


def as_pairs(given: Sequence[Team], known: Sequence[Team]) -> list[Team]:
    """Give the pairs of a draw, or none if all play alone. A lone name joins its `known` partner.

    Anyone who is left without a partner among pairs is refused.
    """
    alone = {team[0] for team in given if not team[1:]}
    pair_of = {name: pair for pair in known if alone.issuperset(pair) for name in pair}
    pairs: dict[frozenset[str], Team] = {}
    for team in given:
        pair = team if team[1:] else pair_of.get(team[0], team)
        pairs.setdefault(frozenset(pair), sorted(pair, key=lambda name: name != team[0]))
    teams = list(pairs.values())
    if odd := [team[0] for team in teams if not team[1:]]:
        if len(odd) == len(teams) and not known:
            return []
        raise IllegalError(
            "This night is played in pairs, and there is no partner for {names:and}.",
            "Name each pair with +, as in `night add Ann+Cat`, or `night drop` whoever has none.",
            names=odd,
        )
    for team in teams:
        if len(team) != len(teams[0]):
            raise IllegalError(
                "{one} and {other} are teams of different sizes.",
                one="+".join(teams[0]),
                other="+".join(team),
            )
    return teams
