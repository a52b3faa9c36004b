"""The entry point of the `scorekeeper` command."""

import gc
import sys
from pathlib import Path

from scorekeeper.core.loading import collector_paused

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""How many new objects set off the garbage collector.

With Python's default of 700, importing a large file spends an eighth of its time on collections.
"""


def main() -> int:
    """Run the command that the process was started with, and give its exit code."""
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
    # `python -m` has put the working folder first, and no game may be loaded from there.
    if sys.path[0] == str(Path.cwd()) and not sys.flags.safe_path:
        del sys.path[0]
    sys.exit(main())
