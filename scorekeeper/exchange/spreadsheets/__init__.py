"""Reads people's own score sheets. docs/architecture.md gives its four steps."""
