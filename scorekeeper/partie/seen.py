"""A token for a partie as someone saw it, which they send back with their next line."""

import hashlib

from scorekeeper.partie.stored import Partie


def token(partie: Partie, epoch: int) -> str:
    """`epoch` is a number that every restore changes."""
    return f"{partie.revision}.{_basis(partie, partie.revision, epoch)}.{_digest(partie.parts)}"


def still_holds(seen: str, partie: Partie, epoch: int) -> bool:
    """Whether lines have at most been added or corrected since, at the same seats."""
    revision, basis, *_ = *seen.split("."), ""
    is_past = revision.isdecimal() and len(revision) < 10 and 0 < int(revision) <= partie.revision
    return is_past and basis == _basis(partie, int(revision), epoch)


def _basis(partie: Partie, revision: int, epoch: int) -> str:
    table = partie.sheet.table
    return _digest((epoch, partie.uid, partie.record[revision - 1], table.seats, table.playing))


def _digest(value: object) -> str:
    return hashlib.blake2b(ascii(value).encode(), digest_size=8).hexdigest()
