"""Reads every run of a log by the plan: its cards are tallied, or set aside for a stated reason."""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_TRIALS
from parlour.shuffle.logs.fields import REPLAYED, Sieve
from parlour.shuffle.logs.history import Hands, Start
from parlour.shuffle.logs.layout import ORDERS
from parlour.shuffle.logs.plan import Plan, refuse_abridged
from parlour.shuffle.logs.runs import END, Run, is_caption, label_in, label_of
from parlour.shuffle.logs.seating import hand_under, seat_names
from parlour.shuffle.sampling.orders import Breakage, breakage, listed, pack, shown
from parlour.shuffle.sampling.seats import Table
from parlour.shuffle.sampling.tally import Tally
from parlour.text import counted, quoted

_BATCH = 2048  # deals
_MOST_REMEMBERED = 100_000
_WORD = re.compile(r"\w+")
_DIGITS = re.compile(r"\d+")
_PROSE = re.compile(r"""\s*+[^\s\[\]{}(),;"'#]""")  # a line that is more than a list's syntax
_CLOSED = re.compile(r"""["'\s]*+[\])}]""")


class Account:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.tally = Tally(plan.deal.cards, deal=plan.deal)
        self.broken: Breakage | None = None
        self._numbers = {name: cards[0] for name, cards in plan.deal.kinds.items()}
        self._deck = Counter(plan.deal.names)
        self._sorted_deck = sorted(map(self._numbers.__getitem__, plan.deal.names))
        self._sieve = Sieve(plan.fields)
        self._is_start = plan.start.test()
        self._open: list[Run] = []  # the runs of a deal that is not yet complete
        self._faulty: tuple[list[Run], list[str], int] | None = None  # unless the log is cut there
        self._packed: list[bytes] = []
        self._deals = 0
        # A history's deals wait here until it is known how many cards all of them show.
        self._held, self._lengths = array("H"), array("H")
        self._shapes: set[tuple[int, ...]] = set()
        self._fewest = plan.deal.cards
        self._table = Table(plan.deal)
        self._boards: dict[str, str] = {}
        self._cut_at: int | None = None
        self._first_noise: tuple[int, str] | None = None
        self._noise = 0

    def read(self, runs: Iterable[Run]) -> None:
        plan = self.plan
        runs = plan.columns.cards(runs, plan.names)
        is_one_run = plan.start == Start()
        for run in runs if plan.layout.name == ORDERS else self._sieve.kept(runs):
            if run.kind == END or run.before.count("\n") > 1:
                self._count_lines(run)
            if run.kind == END:
                break
            if is_one_run and not self._faulty and not self.broken:
                self._take([run], run.cells, plan.deal.shown)
                continue
            if self._is_start(run) and self._open:
                self._close()
            if self._faulty or self.broken:
                self._reject()
                break
            self._open.append(run)
        self._add()

    def finish(self) -> Iterator[None]:
        if self._open and not self.broken:
            self._close(is_last=True)
        if self._faulty and self._was_cut(*self._faulty):
            self._cut_at, self._faulty = self._faulty[0][0].line, None
        self._reject()
        self._add()
        if self.plan.is_history and self._deals:
            yield from self._tally_history()
        if self.plan.players or len(self._shapes) > 1:
            self.tally.seats = self._table.seats()
        self.tally.broken = self.broken

    def _close(self, *, is_last: bool = False) -> None:
        plan, runs, self._open = self.plan, self._open, []
        is_whole = plan.deal.cards == sum([len(run.cells) for run in runs]) == sum(plan.sizes)
        found = Hands(runs, len(runs), []) if is_whole else plan.habits.hands(runs)
        for reason, run in found.set_aside:
            self._sieve.set_aside[reason, label_of(run.kind).rpartition(" ")[2]] += len(run.cells)
        if not found.hands:
            return
        if not plan.is_history:
            if self._take(runs, found.in_shape(plan.sizes), plan.deal.shown) and plan.players:
                self._seat(found)
            return
        shape = found.sizes
        size = sum(plan.habits.sizes.get(hand.kind, len(hand.cells)) for hand in found.hands)
        is_odd = is_last and self._shapes and shape not in self._shapes and size == sum(shape)
        if is_odd and size < (self._fewest if len(self._shapes) > 1 else self._lengths[-1]):
            self._cut_at = runs[0].line
        elif self._take(runs, found.cards if shape[0] else [], max(size, 1)):
            self._shapes.add(shape)
            self._fewest = min(self._fewest, sum(shape[: found.seats]))
            self._seat(found)

    def _take(self, runs: list[Run], cards: list[str], size: int) -> bool:
        plan = self.plan
        cards = cards[: plan.given.top] if plan.given.top else cards
        numbers = self._as_dealt(cards)
        if not numbers or len(cards) != size:
            self._faulty = runs, cards, size
            return False
        if plan.layout.by_suit and plan.layout.name != "pbn" and self._is_replay(runs[0], cards):
            self._sieve.set_aside[REPLAYED, ""] += size
            return False
        self._deals += 1
        if plan.is_history:
            self._held.extend(numbers)
            self._lengths.append(size)
        else:
            self._packed.append(pack(numbers, plan.deal.cards))
        return True

    def _as_dealt(self, cards: Sequence[str]) -> list[int] | None:
        """The cards' numbers, if the deck could give them."""
        try:
            numbers = list(map(self._numbers.__getitem__, cards))
        except KeyError:
            return None
        is_sound = len(set(numbers)) == len(numbers) or sorted(numbers) == self._sorted_deck
        return numbers if is_sound or Counter(cards) <= self._deck else None

    def _is_replay(self, first: Run, cards: Sequence[str]) -> bool:
        """The same deal under the same numbers but other words, as in a match's second room."""
        lead = first.before.rpartition("\n")[2]
        board = "".join([*_DIGITS.findall(lead), *cards])
        if len(self._boards) < _MOST_REMEMBERED:
            self._boards.setdefault(board, lead)
        return self._boards.get(board, lead) != lead

    def _seat(self, deal: Hands) -> None:
        dealt: list[int] = []
        for place, hand in enumerate(deal.hands):
            cards = list(map(self._numbers.__getitem__, hand.cells))
            if place < deal.seats and len(cards) == self.plan.sizes[0]:
                self._table.add(seat_names(hand, place, self.plan.players), cards)
            elif cards:
                self._table.add([hand_under(hand.kind)], cards, dealt)
            dealt += cards

    def _add(self) -> None:
        if self._deals > MAX_TRIALS:
            raise InputError(f"the log holds more than the limit of {MAX_TRIALS:,} shuffles")
        self.tally.add(b"".join(self._packed))
        self._packed = []

    def _tally_history(self) -> Iterator[None]:
        """The cards that every deal shows, whatever its players did, are tested as an order."""
        usual, most = self.plan.deal, max(self._lengths)
        size = most if len(self._shapes) == 1 else self._fewest
        hands = [hand for hand in usual.sorted_hands if hand.stop <= size]
        deal = replace(usual, shown=size, sorted_hands=hands, most=most)
        self.tally, start = Tally(deal.cards, deal=deal), 0
        for count, length in enumerate(self._lengths, 1):
            self._packed.append(pack(self._held[start : start + size].tolist(), deal.cards))
            start += length
            if count % _BATCH == 0 or count == self._deals:
                self._add()
                yield
                yield from self.tally.work()

    def _was_cut(self, runs: Sequence[Run], cards: Sequence[str], size: int) -> bool:
        """A line that ends properly is taken as cut only if it lacks more than one card."""
        after, lacking = runs[-1].after, size - len(cards)
        is_open = not _CLOSED.match(after) or (len(runs) < len(self.plan.sizes) and lacking > 1)
        is_short = lacking > 1 if "\n" in after or _CLOSED.match(after) else lacking >= 0
        is_log = self.plan.layout.name != ORDERS and self._deals > 0
        is_begun = not cards or any(name.startswith(cards[-1]) for name in self._deck)
        return (
            is_log and is_open and is_short and is_begun and self._as_dealt(cards[:-1]) is not None
        )

    def _reject(self) -> None:
        if not self._faulty or self.broken:
            return
        (runs, cards, size), name = self._faulty, self.plan.layout.name
        if name != ORDERS:
            refuse_abridged(runs[-1])
            self._refuse_stuck_text(runs, cards)
        result = [self._numbers.get(card, card) for card in cards]
        line = None if name in (ORDERS, "transposed") else runs[0].line
        self.broken = breakage(result, self.plan.deal.names, self._deals + 1, line, size)

    def _refuse_stuck_text(self, runs: Sequence[Run], cards: Sequence[str]) -> None:
        """A card with other text stuck to it is a fault of the reading, and not of the shuffle."""
        lost = self._deck.keys() - cards
        for cell in cards:
            words = _WORD.findall(cell)
            if (
                cell not in self._deck
                and len(lost.intersection(words)) == 1
                and not _DIGITS.search(cell.replace(words[0], "", 1))
            ):
                advice = "print the cards apart from it, or in square brackets"
                message = f"cannot tell the card in {quoted(cell)} from its text; {advice}"
                raise InputError(message, runs[0].line)

    def _count_lines(self, run: Run) -> None:
        """The lines between two runs. One that has a deal's label and no cards is a lost deal."""
        _, *lines, lead = ("\n" * ("\n" not in run.before) + run.before).split("\n")
        first = run.line - len(lines)
        if run.kind == END and lead:
            lines.append(lead)
        is_captioned = not _WORD.search(lead) and run.kind != END
        for number, line in enumerate(lines, first):
            if not _PROSE.match(line) or (is_captioned and is_caption(line.rstrip())):
                continue
            is_label = is_caption(line.rstrip()) and self.plan.start == Start()
            if is_label and label_in(line) == label_of(run.kind) != "" and not self._faulty:
                self._faulty = [Run(number, run.kind, [], "", "]")], [], self.plan.deal.shown
            self._noise += 1
            self._first_noise = self._first_noise or (number, line.strip())

    def notes(self, *, deck_given: bool) -> list[str]:
        """What was understood, what was assumed, and what was left out."""
        deal, columns = self.tally.deal, self.plan.columns
        names = list(deal.kinds)
        some = names if len(names) <= 5 else [*names[:3], "", names[-1]]
        order = "starting in the order" if deck_given else "taken to start in the order"
        order += " " + ", ".join(shown(name) if name else "…" for name in some)
        notes = [f"Read {counted(self.tally.trials, 'shuffle')} of {deal.cards} cards, {order}."]
        if deal.shown < deal.cards and not deck_given:
            notes.append(
                "The deck was told from the cards dealt. If it has others, which never came up, "
                "give the deck."
            )
        if deal.most > deal.shown:
            notes.append(
                f"Every card was tested by its seat, and the first {deal.shown} of each deal, "
                "which the picture shows, also as an order."
            )
        unit, other = ("column", "line")[:: 1 if self.plan.layout.name == "transposed" else -1]
        if left := columns.width - len(columns.chosen):
            notes.append(f"Left out {counted(left, other)} beside the cards.")
        set_aside = self._sieve.set_aside
        for reason in dict.fromkeys(reason for reason, _ in set_aside):
            labels = {label: n for (why, label), n in set_aside.most_common() if why == reason}
            under = f" (under {listed([*filter(None, labels)])})" * any(labels)
            notes.append(f"Left out {counted(sum(labels.values()), 'card')} that {reason}{under}.")
        if self._first_noise:
            example = f"{unit} {self._first_noise[0]}: {quoted(self._first_noise[1])}"
            notes.append(f"Left out {counted(self._noise, unit)} holding no shuffle ({example}).")
        if self._cut_at is not None:
            notes.append(f"Left out the last deal, which is cut off (line {self._cut_at}).")
        return notes
