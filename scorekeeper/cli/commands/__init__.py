"""Thin commands, by topic: each reads its words, calls one use case and shows the answer."""
