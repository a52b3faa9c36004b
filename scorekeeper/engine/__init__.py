"""The engine says what a game is made of, and has the lines that every game shares."""
