"""What the shuffle lab accepts."""

from parlour.text import whole_number

MIN_CARDS = 2
MAX_CARDS = 512
MAX_OUTCOMES = 10_000
MAX_TRIALS = 10_000_000
MAX_SEED = 2**53 - 1  # the page's numbers are exact up to here
MAX_SOURCE = 100_000  # characters
MAX_CALL = 2_000  # characters
MAX_LOG = 200 * 2**20  # bytes
MAX_SECONDS = 10  # for the top level, or one call
MAX_RIFFLES = 30

STEP_SECONDS = 0.08  # long work pauses this often, to show progress and to be stopped

CARDS = 52
TRIALS = 10_000
SEED = 1


def card_count(value: object) -> int:
    return whole_number(value, "cards", MIN_CARDS, MAX_CARDS)


def trial_count(value: object) -> int:
    return whole_number(value, "trials", 1, MAX_TRIALS)


def seed_number(value: object) -> int:
    return whole_number(value, "the seed", 0, MAX_SEED)
