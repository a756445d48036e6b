"""Tallies a stream of orders, and tests it against a fair shuffle."""
