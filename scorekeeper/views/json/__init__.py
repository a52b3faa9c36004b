"""These modules build the `--json` output. Keys may be added, but never changed or removed."""
