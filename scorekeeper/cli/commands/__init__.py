"""The commands are grouped by topic. Each calls the scorebook once, and shows the answer.

A command's docstring is its `--help`, and is translated.
"""
