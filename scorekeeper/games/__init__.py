"""This package has the games, the registry that lists them, and the catalogue of their names."""
