"""Table mode runs the same commands at a prompt that stays open all evening."""
