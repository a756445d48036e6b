"""Reads a log of shuffles as a stream: text → runs of cards → deals → a tally.

The head of the log gives a plan, and the rest is read by it. Every run of cards is either read or
set aside for a reason that the notes give.
"""
