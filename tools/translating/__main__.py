"""Bring the catalogues up to date with the source, compile them, and list what is still to do."""

import sys

from tools.translating.catalogues import CODES, faults, read, template, write

marked, found = template(), []
for code in sys.argv[1:] or CODES:
    catalogue = read(code)
    catalogue.update(marked, no_fuzzy_matching=True, update_creation_date=False)
    write(code, catalogue)
    found += [f"{code}: {fault}" for fault in faults(catalogue)]
sys.exit("\n".join(found) or None)
