# Right: biased against the stated weights (the first entry gets one extra ticket); "<=" on line 6 should be "<".
import random


def roll_loot(table={"sword": 2, "gem": 1}):
    ticket = random.randrange(sum(table.values()))
    for item, weight in table.items():
        if ticket <= weight:
            return item
        ticket -= weight
