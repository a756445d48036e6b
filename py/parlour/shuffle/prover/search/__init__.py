"""The four ways to go through a program's runs on the machine.

`trace` follows one run, `chain` merges all runs into a chain of steps, `enumeration` lists every
state of a small deck, and `blind` hides every draw in order to count the runs.
"""
