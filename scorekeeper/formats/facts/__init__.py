"""A game can be declared as the facts of a hand, and one function that scores them.

Its notation, questions, corrections, stored form and phone form then follow from that.
"""
