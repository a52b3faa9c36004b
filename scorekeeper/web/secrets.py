"""Keeps the secrets in the server's addresses, so that phones survive a restart."""

import json
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from scorekeeper.core.errors import StorageError
from scorekeeper.core.files import file_errors, real_path, replacing
from scorekeeper.core.messages import tr
from scorekeeper.core.text import digest
from scorekeeper.views import screen

_SECONDS_KEPT = 12 * 60 * 60


class Secrets(NamedTuple):
    """The secret that lets a visitor read, and the one that lets them score."""

    reading: str | None
    scoring: str | None


def secrets_for(database: Path, *, renew: bool) -> Secrets:
    """Load a database's secrets, or make new ones if they are old or `renew` is set.

    They are kept away from the database, whose copies and backups get handed round.
    """
    name = digest(str(real_path(database)))
    path = user_state_path("scorekeeper", appauthor=False) / f"secrets-{name}.json"
    with suppress(OSError, ValueError, TypeError):
        made, *kept = json.loads(path.read_bytes())
        if not renew and 0 <= time.time() - made < _SECONDS_KEPT:
            return Secrets(*kept)
    new = Secrets(secrets.token_urlsafe(16), secrets.token_urlsafe(16))
    try:
        with file_errors("write", path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
        with replacing(path) as partial:
            partial.chmod(0o600)
            partial.write_text(json.dumps([time.time(), *new]))
    except StorageError as error:
        screen.complain(tr("Warning: a restart will change the address. {why}", why=error))
    return new
