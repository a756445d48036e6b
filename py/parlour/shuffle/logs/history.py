"""Splits runs into deals, and tells the hands of a deal from cards that are only shown again.

No format is known here. A deal never holds a card twice by chance, while two deals often do. So
deals start at the mark that joins the most hands without such a clash.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from parlour.errors import Question
from parlour.shuffle.logs.columns import NEARLY_ALL, usual_cards
from parlour.shuffle.logs.fields import REPEATED
from parlour.shuffle.logs.reading import MOST_JOINED, LogReading
from parlour.shuffle.logs.runs import Run, label_of
from parlour.text import quoted

SHOWN = "are shown in some deals only, by a player's choice"
SHARED = "stand again in each row of their deal"

_MARKS = {
    "empty line": r"\n[ \t]*\n",
    "new line": r"\n",
    "new list": r"[\]}][\s\"']*[\]}]",
    "new object": r"\}",
}
# Of the numbers on a line: a deal starts where it changes.
_NUMBERS = {"number 1": 0, "number 2": 1, "number 3": 2, "last number": -1}
_NUMBER = re.compile(r"\w*\d\w*")
_WORD = re.compile(r"\b[^\W\d]\w*+(?: \d\b)?")
_LETTERS = re.compile(r"\b[^\W\d]++")
_CHOSEN = re.compile(
    r"\b(?:(?:show|muck|reveal|play|lead|discard)(?:s|ed|n|down)?|wins|winner|won)\b", re.IGNORECASE
)
_MOST_MARKS = 80
_MOST_RUNS = 1200
_MOST_CELLS = 3000
_EVIDENCE = 4  # clashes that chance would have given, had the hands been of different deals


class Start(NamedTuple):
    """What starts a deal: a mark in the text, or a count of runs. By default each run does."""

    mark: str = ""
    join: int = 1

    @property
    def words(self) -> str:
        if self.mark in _NUMBERS:
            return "all the hands under one number"
        mark = self.mark.removeprefix("new ") if self.mark in _MARKS else quoted(self.mark)
        return f"all the hands from one {mark} to the next"

    def test(self) -> Callable[[Run], object]:
        """Says of each run in turn whether it starts a deal."""
        if self.mark in _NUMBERS:
            return _changes(_NUMBERS[self.mark])
        if self.mark:
            word = re.escape(self.mark) + (r"\b" if self.mark[-1].isdigit() else r"(?![^\W\d])")
            search = re.compile(_MARKS.get(self.mark, rf"\b{word}")).search
            return lambda run: search(run.before)
        counter = iter(range(2**62))
        return lambda _: next(counter) % self.join == 0


def _changes(place: int) -> Callable[[Run], bool]:
    latest = ""

    def has_changed(run: Run) -> bool:
        nonlocal latest
        _, is_new_line, lead = run.before.rpartition("\n")
        earlier, numbers = latest, _NUMBER.findall(lead + " " + run.after.partition("\n")[0])
        numbers = numbers if is_new_line else []
        latest = numbers[place] if max(0, place) < len(numbers) else latest
        return latest != earlier

    return has_changed


def split(runs: Iterable[Run], start: Start) -> Iterator[list[Run]]:
    deal: list[Run] = []
    is_start = start.test()
    for run in runs:
        if is_start(run) and deal:
            yield deal
            deal = []
        deal.append(run)
    if deal:
        yield deal


class Hands(NamedTuple):
    """A deal. Its seats are the hands of one size that it opens with; a board comes later."""

    hands: list[Run]
    seats: int
    set_aside: list[tuple[str, Run]]

    @property
    def cards(self) -> list[str]:
        return [card for hand in self.hands for card in hand.cells]

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(len(hand.cells) for hand in self.hands)

    def in_shape(self, sizes: list[int]) -> list[str]:
        """Where the larger hand moves round the table, it is put in one place."""
        left = [hand.cells for hand in self.hands]
        if list(map(len, left)) == sizes or sorted(map(len, left)) != sorted(sizes):
            return list(chain.from_iterable(left))
        return [card for size in sizes for card in left.pop(list(map(len, left)).index(size))]


class Habits(NamedTuple):
    """What the last word of a label says about its cards."""

    dealt: Collection[str] = ()  # they are new, so one that was seen before is a fault
    shown: Collection[str] = ()  # they are there by a player's choice, so they are no fair sample
    sizes: Mapping[str, int] = {}  # by kind, where every hand has one size
    has_copies: bool = False  # in the deck, so that a card may come twice
    has_seats: bool = False  # whether most deals open with several hands
    opening: int = 0  # the cards that every hand starts with, if hands grow as in blackjack

    def hands(self, runs: Sequence[Run]) -> Hands:
        hands: list[Run] = []
        (runs, set_aside), seats = _with_one_board(runs), 0
        seen: dict[str, str] = {}  # each card, with the verb that it came under
        for run, following in zip_longest(runs, runs[1:]):
            first, cards, verb = (hands or runs)[0], run.cells, _verb(run.kind)
            is_alike = _form(run.kind) == _form(first.kind)
            is_seat = seats == len(hands) and len(cards) == len(first.cells)
            is_seat &= len(cards) > 1 or verb == _verb(first.kind)
            is_shown = verb in self.shown
            if is_shown and is_seat and (is_alike or self.has_seats):  # it may be a player's name
                is_shown = _CHOSEN.search(verb) is not None
            old = 0
            if not self.has_copies and not seen.keys().isdisjoint(cards):
                old = next((at for at, card in enumerate(cards) if card not in seen), len(cards))
            is_dealt = verb in self.dealt or (is_seat and is_alike)
            if old == len(cards) == 1 and seen[cards[0]] == verb:
                is_dealt = True
            elif (
                old and following and (following.kind, len(following.cells)) == (f"{run.kind}#1", 1)
            ):
                is_dealt = False  # it is given again, before its new card
            if old == len(cards) > 0 and (is_shown or not is_dealt):
                set_aside.append((REPEATED, run))
            elif is_shown:
                set_aside.append((SHOWN, run))
            else:  # a board may be given again with its new card at the end
                hands.append(run._replace(cells=cards[old:]) if 1 < old < len(cards) else run)
                seats += is_seat or len(hands) == 1
                seen |= dict.fromkeys(cards, verb)
        if self.opening:  # a further card depends on those before it, so it is no part of a seat
            further = [h._replace(cells=[card]) for h in hands for card in h.cells[self.opening :]]
            hands = [hand._replace(cells=hand.cells[: self.opening]) for hand in hands]
            return Hands(hands + further, len(hands), set_aside)
        return Hands(hands, seats, set_aside)


def _with_one_board(runs: Sequence[Run]) -> tuple[Sequence[Run], list[tuple[str, Run]]]:
    """A table with a row for each seat may give the board again in every row."""
    if len(runs) < 4 or runs[0].line != runs[1].line or runs[0].line == runs[-1].line:
        return runs, []
    alike = defaultdict(list)
    for run in runs:
        alike[run.kind, *run.cells].append(run)
    seats = [first for first, *others in alike.values() if not others]
    board = [first for first, *others in alike.values() if others]
    has_rows = {run.line for run in seats} == {run.line for run in runs}
    is_apart = {run.kind for run in seats}.isdisjoint(run.kind for run in board)
    if not (has_rows and is_apart and any(len(run.cells) > 2 for run in board)):
        return runs, []
    return seats + board, [(SHARED, run) for _, *others in alike.values() for run in others]


@lru_cache(1024)
def _verb(kind: str) -> str:
    return kind.rpartition(" ")[2]


@lru_cache(1024)
def _form(kind: str) -> tuple[int, list[str]]:
    """The same for `to Ann` and `to Bo`."""
    words = label_of(kind).split()
    return len(words) + bool(_CHOSEN.search(kind)), words[:1]


def find_habits(deals: Sequence[Sequence[Run]], *, has_copies: bool, is_chosen: bool) -> Habits:
    """A label whose cards are sometimes new and sometimes not shows cards, and deals none."""
    found = [Habits(has_copies=has_copies).hands(deal) for deal in deals]
    whole = usual_cards([[card for run in deal for card in run.cells] for deal in deals]) or []
    if len(set(whole)) < len(whole) and (len(deals[0]) == 1 or _is_one_listing(deals[0], found[0])):
        return Habits(has_copies=True)
    if opening := _opening(found):
        return Habits(has_copies=has_copies, has_seats=True, opening=opening)
    met: dict[str, list[int]] = defaultdict(list)
    new: dict[str, Counter[int]] = defaultdict(Counter)
    for run in chain.from_iterable(deals):
        met[_verb(run.kind)].append(len(run.cells))
    for hand in (hand for deal in found for hand in deal.hands):
        new[hand.kind][len(hand.cells)] += 1
    in_deals = Counter(verb for deal in deals for verb in {_verb(run.kind) for run in deal})
    repeats = Counter(_verb(r.kind) for deal in found for why, r in deal.set_aside if why != SHARED)
    late = (hand for d in found for hand in d.hands[d.seats :] if len(hand.cells) == d.sizes[0] > 1)
    like_seats = Counter(_verb(hand.kind) for hand in late)
    dealt, shown = set(), set()
    for verb, sizes in met.items():
        is_street = set(sizes) == {1} and len(sizes) == in_deals[verb] > 3
        is_echo = repeats[verb] > 2 + len(sizes) / 20 and len(set(sizes)) == 1  # a board grows
        is_late = 2 * like_seats[verb] > len(sizes) and in_deals[verb] < NEARLY_ALL * len(deals)
        if is_street and 2 * repeats[verb] < len(sizes) and not _CHOSEN.search(verb):
            dealt.add(verb)
        elif is_echo or is_late or (_CHOSEN.search(verb) and not _is_board(verb, found)):
            shown.add(verb)
    usual = {kind: counts.most_common(1)[0] for kind, counts in new.items()}
    fixed = {
        kind: size
        for kind, (size, times) in usual.items()
        if times >= max(10, new[kind].total() - 2) and "#" not in kind
    }
    shown = set() if is_chosen or shown == met.keys() else shown
    has_seats = 2 * sum(deal.seats > 1 for deal in found) > len(found)
    return Habits(dealt, shown, fixed, has_copies, has_seats)


def _opening(deals: Sequence[Hands]) -> int:
    """The least size of a hand, if the first two grow apart from each other."""
    sizes = [deal.sizes for deal in deals if len(deal.hands) > 1]
    firsts, shapes = Counter(s[0] for s in sizes), Counter(tuple(sorted(s[:2])) for s in sizes)
    is_usual = max([*firsts.values(), *shapes.values(), 0]) >= NEARLY_ALL * len(sizes)
    is_even = sum(s[0] == s[1] for s in sizes) >= NEARLY_ALL * len(sizes)
    is_uneven_deal = len({tuple(sorted(s)) for s in sizes}) == 1  # as when a dealer has one more
    return 0 if is_usual or is_even or is_uneven_deal else min(map(min, sizes))


def _is_board(verb: str, deals: Sequence[Hands]) -> bool:
    """`The table shows …` names no player, and brings more new cards than a seat holds."""
    runs = [(run, deal) for deal in deals for run in deal.hands if _verb(run.kind) == verb]
    kinds = {run.kind for run, _ in runs}
    are_new = all(
        len(run.cells) > deal.sizes[0] and len(set(deal.cards)) == len(deal.cards)
        for run, deal in runs
    )
    return are_new and len(kinds) == 1 and not re.search(r"(?i)\bw[io]n", kinds.pop())


def _is_one_listing(runs: Sequence[Run], found: Hands) -> bool:
    """Whether cards that come twice are copies, and are not listed again as they are played."""
    return len(set(found.cards)) < len(found.cards) or len({run.kind for run in runs[1:]}) == 1


def find_start(runs: Sequence[Run], reading: LogReading, *, has_copies: bool) -> Start:
    if reading.start or reading.join:
        return Start(reading.start, reading.join or 1)
    cards = len({card for run in runs for card in run.cells})
    runs = runs[: max(200, min(_MOST_RUNS, _MOST_CELLS // len(runs[0].cells or "0")))]
    marks = _marks(runs)
    starts = marks + [Start("", join) for join in range(2, min(MOST_JOINED, len(runs)) + 1)]
    starts = [start for start in starts if not _gives_stages(runs, start)]
    if whole := [start for start in starts if _gives_decks(runs, start, cards)]:
        return max(whole, key=lambda start: sum(1 for _ in split(runs, start)))
    found = {start: _evidence(runs, start, cards) for start in starts if not has_copies}
    most = max((by_chance for by_chance, _ in found.values()), default=0)
    if most > _EVIDENCE:
        near = (start for start in found if found[start][0] > 0.8 * most)
        return min(near, key=lambda start: (found[start][1], -found[start][0]))
    return _start_without_evidence(runs, marks, reading, has_copies=has_copies)


def _marks(runs: Sequence[Run]) -> list[Start]:
    """The marks near the top of the log, one for each different way of splitting it."""
    found = (mark.findall(run.before[-2000:]) for run in runs[:60] for mark in (_LETTERS, _WORD))
    words = islice(dict.fromkeys(chain.from_iterable(found)), _MOST_MARKS)
    ways: dict[tuple[bool, ...], Start] = {}
    for start in map(Start, ("empty line", "new line", *words, *_MARKS, *_NUMBERS)):
        starts = tuple(map(bool, map(start.test(), runs)))[1:]
        if any(starts) and not all(starts):
            ways.setdefault(starts, start)
    return list(ways.values())


def _gives_stages(runs: Sequence[Run], start: Start) -> bool:
    """Whether its groups take turns under other words, as hands do before and after an exchange."""
    groups = list(islice(split(runs, start), 4))
    first, *later = ({_verb(run.kind) for run in group} for group in groups)
    return len(first) == 1 < len(groups[0]) and first in later[1:] and first.isdisjoint(later[0])


def _gives_decks(runs: Sequence[Run], start: Start, cards: int) -> bool:
    groups = list(islice(split(runs, start), 9))
    groups = groups[:-1] if len(groups) > 2 else groups
    deck = usual_cards([[card for run in deal for card in run.cells] for deal in groups]) or []
    is_even = 2 * sum(len(deal) == len(groups[0]) for deal in groups) > len(groups) > 1
    is_telling = len(deck) > 8 or len(groups) > 7
    return is_even and is_telling and len(set(deck)) >= NEARLY_ALL * cards


def _evidence(runs: Sequence[Run], start: Start, cards: int) -> tuple[float, int]:
    """How many clashes chance would have given, and how many there are, if next to none."""
    by_chance, clashes, habits = 0.0, 0, Habits()
    for count, deal in enumerate(split(runs, start)):
        found = habits.hands(deal)
        held = found.cards
        clashes += len(held) - len(set(held))
        if clashes > 2 + count / 20:
            return 0, clashes
        by_chance += (
            (len(held) ** 2 - sum(len(hand.cells) ** 2 for hand in found.hands)) / 2 / cards
        )
        hands = [hand.cells for hand in found.hands]
        by_chance += sum(run.cells in hands for _, run in found.set_aside if len(run.cells) > 1)
    return by_chance * (25 * clashes < by_chance), clashes


def _start_without_evidence(
    runs: Sequence[Run], marks: Sequence[Start], reading: LogReading, *, has_copies: bool
) -> Start:
    """Each run is a deal, unless the text groups them, as it does the hands from a shoe."""
    kinds = Counter(run.kind for run in runs).most_common(2)
    has_labels = len(kinds) > 1 and kinds[1][1] > max(2, len(runs) / 20)
    grouping = defaultdict(list)
    for start in marks:
        sizes = Counter(map(len, list(split(runs, start))[:-1]))
        size, times = sizes.most_common(1)[0]
        is_regular = times >= NEARLY_ALL * sizes.total() > 1 and 1 < size <= MOST_JOINED
        is_opening = start.mark in _MARKS or start.test()(runs[0])
        if is_opening and (is_regular or (has_labels and sizes.total() > len(runs) / MOST_JOINED)):
            grouping[not is_regular].append((sizes.total(), start, size))
    if not grouping:
        return Start()
    is_uneven = min(grouping)
    _, start, size = min(grouping[is_uneven], key=lambda found: found[0])
    if has_copies or len(runs) < 30:
        return start
    together = reading._replace(start=start.mark) if is_uneven else reading._replace(join=size)
    raise Question(
        "these hands share cards; is each a deal of its own, or are they one deal?",
        about="reading",
        candidates=map(str, (reading._replace(join=1), together)),
    )
