"""Files in and out: partie files, people's score sheets, and CSV."""
