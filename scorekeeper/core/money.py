"""Parses a stake, rounds what people owe, and says who pays whom. Money is never a float."""

import math
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Self

from scorekeeper.core.errors import AmbiguousError, IllegalError, UnreadableError
from scorekeeper.core.points import plain_minus
from scorekeeper.core.text import alphabetical

MOST_STAKE, MOST_DECIMALS = 1000, 6
_AMOUNT = re.compile(r"-?(?:[0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)")
_MAY_BE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def parse_stake(word: str) -> str:
    """Parse the money for one point, such as `0.01` or `0,01`, into the text that is stored."""
    text = plain_minus(word.strip())
    if not _AMOUNT.fullmatch(text):
        raise UnreadableError(
            "{word:q} is not an amount, such as 0.01.", "Leave any currency out.", word=word
        )
    if _MAY_BE_THOUSANDS.fullmatch(text):
        raise AmbiguousError(
            "{word:q} could be thousands, or have three decimals.",
            "Write it with no mark, or with another number of decimals.",
            word=word,
        )
    decimals = text.replace(",", ".").partition(".")[2].rstrip("0")
    stake = Decimal(text.replace(",", "."))
    if text.startswith("-") or stake > MOST_STAKE or len(decimals) > MOST_DECIMALS:
        raise IllegalError(
            "A stake is from 0 to {most}, with at most {decimals} decimals, and not {word:q}.",
            most=MOST_STAKE,
            decimals=MOST_DECIMALS,
            word=word,
        )
    shown = f"{stake:.{len(decimals) and max(len(decimals), 2)}f}"
    return shown + "0" * bool(_MAY_BE_THOUSANDS.fullmatch(shown))


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: Decimal


class Settlement(NamedTuple):
    """What each player gets or owes, the best first, and the payments that settle it."""

    balances: dict[str, Decimal]
    payments: list[Payment]

    @classmethod
    def of(cls, exact: Mapping[str, Fraction]) -> Self:
        """Settle amounts that add up to 0."""
        cents = _in_cents(exact)
        payments = [Payment(one, other, _money(n)) for one, other, n in _payments(cents)]
        return cls({name: _money(n) for name, n in cents.items()}, payments)


def _in_cents(exact: Mapping[str, Fraction]) -> dict[str, int]:
    """Round each amount down, and give the cents that are left to those who lost most by it."""
    names = sorted(exact, key=lambda name: (-exact[name], alphabetical(name)))
    cents = {name: math.floor(exact[name] * 100) for name in names}
    by_loss = sorted(names, key=lambda name: cents[name] - exact[name] * 100)
    for name in by_loss[: -sum(cents.values())]:
        cents[name] += 1
    return cents


def _payments(cents: Mapping[str, int]) -> list[tuple[str, str, int]]:
    """Let the greatest debt go to an equal claim, or else the greatest. Each clears one of them."""
    claims = {name: n for name, n in cents.items() if n > 0}
    payments = []
    for payer in sorted(cents, key=cents.__getitem__):
        debt = -cents[payer]
        while debt > 0:
            equal = (name for name, claim in claims.items() if claim == debt)
            payee = next(equal, next(iter(claims)))
            paid = min(debt, claims[payee])
            payments.append((payer, payee, paid))
            debt, claims[payee] = debt - paid, claims[payee] - paid
            if not claims[payee]:
                del claims[payee]
    return payments


def _money(cents: int) -> Decimal:
    return Decimal(cents).scaleb(-2)
