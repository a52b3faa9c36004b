"""`make bench`: every speed target, as a ratio to a peer measured in the same run."""
