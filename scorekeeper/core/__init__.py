"""This package has the values and small helpers that every other package shares."""
