"""Proofs about a shuffle, in no language. Where anything is in doubt, nothing is claimed.

A language lowers the code to the `machine`. The `search` goes through its runs there, as `analysis`
directs; `steps` has the mathematics of a chain; and `findings` says what follows, once the real
engine has agreed on a few runs.
"""
