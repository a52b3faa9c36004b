"""Parses and writes the notation, which the shell, table mode and files share."""
