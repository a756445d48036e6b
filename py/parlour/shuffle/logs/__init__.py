"""Reads a log of shuffles as a stream: text → records → cells → hands → deals.

The head of the log shows how it is laid out and what its deck is. The rest is read by that.
"""
