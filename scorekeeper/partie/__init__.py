"""A partie is its set-up and its entries. This package works out everything else from those."""
