"""Answers questions about past parties from their stored results."""
