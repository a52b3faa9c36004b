"""The benchmark measures every speed target, most as a ratio to a peer measured in the same run."""
