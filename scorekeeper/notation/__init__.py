"""The one notation of the shell, table mode and partie files."""
