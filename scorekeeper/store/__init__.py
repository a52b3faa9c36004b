"""Keeps the SQLite file: its tables, transactions, migrations and backups."""
