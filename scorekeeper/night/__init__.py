"""A club's night has rounds of tables and a ranking. This package is pure: it reads no database."""
