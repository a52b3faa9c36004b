"""The `scorekeeper` command."""

import gc
import sys

INTERRUPTED = 130


def main() -> int:
    # A command is mostly imports, which make no garbage but trigger many collections.
    gc.disable()
    try:
        from scorekeeper.cli.app import run

        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        gc.freeze()  # Spares the collection at exit too.


if __name__ == "__main__":
    sys.exit(main())
