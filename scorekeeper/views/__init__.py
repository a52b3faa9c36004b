"""The views show values to people and to scripts.

`wording` has the sentences that the terminal and the pages share, `terminal` fits them to a width,
`json` has the `--json` output, and only `screen` prints.
"""
