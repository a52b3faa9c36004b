"""The `scorekeeper` command."""

import gc
import sys

from scorekeeper.core.loading import collector_paused

INTERRUPTED = 130


def main() -> int:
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
