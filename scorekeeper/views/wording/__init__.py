"""These modules put values into sentences, for the terminal and the web pages alike."""
