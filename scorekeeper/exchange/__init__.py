"""Imports and exports partie files, people's score sheets, and CSV."""
