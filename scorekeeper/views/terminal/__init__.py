"""These modules lay reports out as lines for a terminal of a given width. They print nothing."""
