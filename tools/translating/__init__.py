"""Tools for translators. They are not installed with the package."""
