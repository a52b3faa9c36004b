"""This package imports and exports partie files, people's score sheets, and CSV."""
