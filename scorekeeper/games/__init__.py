"""The games, the registry that lists them, and the catalogue of their names."""
