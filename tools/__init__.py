"""Tools for developers and translators. They are not installed with the package."""
