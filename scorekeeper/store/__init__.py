"""The SQLite file: its tables, its transactions, its migrations and its backups."""
