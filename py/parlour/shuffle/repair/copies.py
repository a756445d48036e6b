"""Proofs about edited copies of a program, each run by the program's own call."""

# On five cards, a range of 3 or of 5 shows up a modulo, and a loop has a middle.
SCREENING_CARDS = 5
