"""This package answers questions about past parties from their stored results."""
