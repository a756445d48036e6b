"""Each mistake in a sentence, and what to do where no fix is offered."""

from typing import NamedTuple


class Mistake(NamedTuple):
    reason: str
    advice: str


_FISHER_YATES = (
    "Use Fisher-Yates, with the same generator: for each position i, from the last down to 1, swap "
    "its card with the card at a position drawn from 0 to i, both included."
)
_RANGE = "Make the range hold each number that should be drawn, and no other."
_FLOOR = "Multiply by the count of numbers in the range, and round down."
_EXACT = "Ask the generator for exactly the range that is needed, or draw again when past it."
_EVERY_STEP = "Give the loop one step for each position, whatever the deck's length."
_SEED = (
    "Let the generator seed itself. If a game must be replayed from its seed, use a seed of at "
    "least 128 bits, and a generator that keeps them all."
)

WHOLE_DECK = Mistake(
    "The partner is drawn from the whole deck. It must come from a range that changes with each "
    "step, or some orders are reached in more ways than others.",
    _FISHER_YATES,
)
OVERWRITTEN = Mistake(
    "The swap has no temporary: the first card is overwritten before it is moved.",
    "Keep the first card in a variable, or assign both places at once.",
)
RANGE_SHORT = Mistake(
    "The range is off by one: it is one too short, so one of its ends is never drawn.", _RANGE
)
RANGE_LONG = Mistake(
    "The range is off by one: it is one too long, so it draws a number that it must not.", _RANGE
)
RANGE_WRONG = Mistake(
    "The range of the draw does not cover exactly the numbers that it should.", _RANGE
)
RANGE_SHIFTED = Mistake("The range is off by one: the whole draw is shifted by one.", _RANGE)
BRACKETS = Mistake(
    "The range is off by one: without brackets, the 1 is added after the multiplication, so the "
    "first position is never drawn.",
    _FLOOR,
)
ROUNDING = Mistake(
    "Rounding to the nearest number gives each end of the range only half its share.", _FLOOR
)
ROUNDING_UP = Mistake(
    "Rounding up means that the lowest number of the range is never drawn.", _FLOOR
)
MODULO = Mistake(
    "The modulo favours the low numbers, because the range does not divide evenly into the "
    "numbers drawn.",
    _EXACT,
)
SCALING = Mistake(
    "Rounding a scaled whole number favours some results, as a modulo does, because the range "
    "does not divide evenly into the numbers drawn.",
    _EXACT,
)
COMPARISON = Mistake(
    "The comparison is off by one: a draw that lands exactly on a boundary goes to the wrong side.",
    "Compare a draw that starts at 0 with `<`, and one that starts at 1 with `<=`.",
)
STOPS_EARLY = Mistake("The loop stops early, so it leaves out a step.", _EVERY_STEP)
EARLY_RETURN = Mistake(
    "The `return` is inside the loop, so the loop ends after its first step.",
    "Put the `return` after the loop.",
)
LOOP_START = Mistake(
    "The loop starts off by one, so it does not take each position in turn.", _EVERY_STEP
)
LOOP_END = Mistake("The loop is off by one: it takes one step too many.", _EVERY_STEP)
FIXED_SIZE = Mistake(
    "The loop is written for another size of deck, so it does not reach every card.", _EVERY_STEP
)
COIN_TOSS = Mistake(
    "The sort's comparison is a coin toss. A sort needs consistent answers, and random ones leave "
    "a pattern that depends on the sort.",
    _FISHER_YATES,
)
COIN_TESTS = Mistake(
    "Each step is a random choice between two ways, and these choices do not share the chances "
    "evenly among all the orders.",
    _FISHER_YATES,
)
RANDOM_COUNT = Mistake(
    "A draw decides when this loop ends, so some runs stop before the cards are mixed.",
    _FISHER_YATES,
)
TIED_KEYS = Mistake(
    "The sort's random keys are whole numbers, which can tie, and tied cards keep their order.",
    _FISHER_YATES,
)
SMALL_SEED = Mistake(
    "The whole order follows from one small seed, and there are far fewer seeds than orders.", _SEED
)
CLOCK_SEED = Mistake(
    "The seed comes from the clock: a small seed, with far fewer values than there are orders.",
    _SEED,
)
EXCEPTION = Mistake(
    "This test treats some runs differently from the rest, which favours some orders.",
    "If that is a rule of the game, the bias is meant. Otherwise let every run take the same way.",
)
RANDOM_PAIRS = Mistake(
    "Both cards of each swap are drawn from the whole deck. That only ever comes close to an even "
    "mix, however often it is repeated.",
    _FISHER_YATES,
)
RANDOM_MOVES = Mistake(
    "Each step moves one card that is drawn from the whole deck. That only ever comes close to an "
    "even mix, however often it is repeated.",
    _FISHER_YATES,
)
IN_PARTS = Mistake(
    "Only a part of the deck is shuffled here, so no card can leave its own part.",
    "Shuffle the whole deck at once.",
)
FEW_DRAWS = Mistake(
    "A few draws decide the whole order, so most orders can never come up.", _FISHER_YATES
)
UNEVEN_ORDERS = Mistake("The draws here do not give every order the same chance.", _FISHER_YATES)
DRAWN_AGAIN = Mistake(
    "A new number is drawn for each entry, so an entry's chance depends on those before it.",
    "Draw once, before the loop, and compare that number with each running total.",
)
REPEATS = Mistake(
    "Each item is drawn from the whole list, so the same one can come up twice.",
    "Take each item out of a copy of the list as it is drawn.",
)
UNEVEN_SELECTIONS = Mistake(
    "The draws here do not give every selection the same chance.",
    "Draw each item evenly from those that are left, and take it out before the next draw.",
)
UNEVEN_OUTCOMES = Mistake(
    "The draws here do not give each outcome the chance that it should have.",
    "Draw one whole number below the total of the weights, and take the first entry whose running "
    "total is above it. For equal chances, draw a position below the length of the list.",
)
UNEVEN = {"order": UNEVEN_ORDERS, "selection": UNEVEN_SELECTIONS, "outcome": UNEVEN_OUTCOMES}
