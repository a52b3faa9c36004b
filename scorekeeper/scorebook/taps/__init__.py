"""The protocol of the phones' pages.

A page sends each tap until the server has it. The server stores each ID once. It applies a tap if
its hand is open and no doubt is left, and otherwise keeps it pending: an early one waits for its
hand, and any other is a question that is worked out afresh after every change.
"""
