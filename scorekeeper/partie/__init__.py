"""A partie is its set-up and its lines. Everything else is a fold over them."""
