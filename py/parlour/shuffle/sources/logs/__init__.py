"""Reads a log of shuffles as a stream: text → records → cells → orders.

The first block of the log shows how it is laid out. The rest is read strictly by that layout.
"""
