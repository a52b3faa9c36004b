"""This package keeps the SQLite file: its tables, transactions, migrations and backups."""
