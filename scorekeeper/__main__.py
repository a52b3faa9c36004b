"""The `scorekeeper` command."""

import gc
import sys

from scorekeeper.core.loading import collector_paused

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""With Python's 700, an import spends an eighth of its time scanning what it has just read."""


def main() -> int:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        with collector_paused():
            from scorekeeper.cli.app import run

        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        gc.freeze()  # Spares the collection at exit.


if __name__ == "__main__":
    sys.exit(main())
