"""The same values as terminal lines, as JSON and as a web page."""
