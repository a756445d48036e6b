"""Each mistake, in a sentence."""

WHOLE_DECK = (
    "The partner is drawn from the whole deck. It must come from a range that changes with each "
    "step, or some orders are reached in more ways than others."
)
RANGE_SHORT = "The range is off by one: it is one too short, so one position is never drawn."
RANGE_LONG = "The range is off by one: it is one too long, so it draws a position that it must not."
RANGE_WRONG = "The range of the draw does not cover exactly the positions that it should."
RANGE_SHIFTED = "The range is off by one: the whole draw is shifted by one position."
BRACKETS = (
    "The range is off by one: without brackets, the 1 is added after the multiplication, so the "
    "first position is never drawn."
)
ROUNDING = "Rounding to the nearest number gives each end of the range only half its share."
ROUNDING_UP = "Rounding up means that the lowest number of the range is never drawn."
MODULO = (
    "The modulo favours the low positions, because the range does not divide evenly into the "
    "numbers drawn."
)
SCALING = (
    "Rounding a scaled whole number favours some positions, as a modulo does, because the range "
    "does not divide evenly into the numbers drawn."
)
STOPS_EARLY = "The loop stops early, so it leaves out a step of the shuffle."
LOOP_START = "The loop starts off by one, so it does not take each position in turn."
LOOP_END = "The loop is off by one: it takes one step too many."
FIXED_SIZE = "The loop is written for another size of deck, so it does not reach every card."
COIN_TOSS = (
    "The sort's comparison is a coin toss. A sort needs consistent answers, and random ones leave "
    "a pattern that depends on the sort."
)
COIN_TESTS = (
    "A coin toss takes the place of a comparison. A limited number of tosses cannot share the "
    "chances evenly among all the orders."
)
TIED_KEYS = (
    "The sort's random keys are whole numbers, which can tie, and tied cards keep their order."
)
SMALL_SEED = (
    "The whole order follows from one small seed, and there are far fewer seeds than orders."
)
CLOCK_SEED = (
    "The seed comes from the clock: a small seed, with far fewer values than there are orders."
)
SKIPPED = "This test skips part of the shuffle on some runs, which favours the cards' old order."
EXCEPTION = "This test treats some runs differently from the rest, which favours some orders."
RANDOM_PAIRS = (
    "Both cards of each swap are drawn from the whole deck. That only ever comes close to an even "
    "mix, however often it is repeated."
)
FEW_DRAWS = "A few draws decide the whole order, so most orders can never come up."
UNEVEN = "The draws here do not give every order the same chance."
