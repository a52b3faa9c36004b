"""People's own score sheets: from a file to rows, from rows to a layout, and on to parties."""
