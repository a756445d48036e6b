"""Reads each record of a log by the plan, and accounts for every one that it leaves out."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from parlour.errors import InputError
from parlour.shuffle.limits import MAX_TRIALS
from parlour.shuffle.logs import cells
from parlour.shuffle.logs.hand_reader import Cards, HandReader
from parlour.shuffle.logs.layout import ORDERS
from parlour.shuffle.logs.plan import Plan, joined, refuse_abridged
from parlour.shuffle.logs.records import Record
from parlour.shuffle.report.verdict import Report, report_on
from parlour.shuffle.sampling.orders import pack, shown
from parlour.shuffle.sampling.tally import Tally
from parlour.text import counted, quoted

_WORD = re.compile(r"\w+")
_NUMBER = re.compile(r"[-+.,\d\s]+")


class RowReader:
    """Joins hands into deals, and tallies them."""

    def __init__(self, plan: Plan, *, deck_given: bool) -> None:
        self.plan, self._deck_given = plan, deck_given
        self.tally = Tally(plan.deal.cards, deal=plan.deal)
        self._hands = HandReader(plan)
        self._deck = Counter(plan.deal.kinds[name][0] for name in plan.deal.names)
        self._sorted_deck = sorted(self._deck.elements())
        self._open: list[Cards] = []  # the hands of a deal that is not yet complete
        self._first_line = 0
        self._faulty: tuple[Cards, Record] | None = None  # broken, unless the log was cut there
        self._cut_at: int | None = None
        self._first_noise: Record | None = None
        self._noise = self._used_line = self._noise_line = 0

    def read(self, records: Iterable[Record]) -> None:
        packed: list[bytes] = []
        plan, hands = self.plan, self._hands
        for record in records:
            if self._faulty and (record.text.strip() or record.end == "]"):
                break
            hand = None if hands.is_ignored(record) else hands.hand(record)
            if hand is None:
                self._leave_out(record)
            elif (deal := self._joined(hand, record)) is not None:
                if self._is_sound(deal):
                    packed.append(pack(deal, plan.deal.cards))  # type: ignore[arg-type]
                else:
                    self._faulty = deal, record
        else:
            self._add(packed)
            return
        self._add(packed)
        self._reject()

    def finish(self) -> None:
        if self._open and not self._faulty:
            self._cut_at = self._first_line
        elif self._faulty and self._was_cut(*self._faulty):
            self._cut_at = self._faulty[1].line
        else:
            self._reject()

    def report(self, name: str | None = None) -> Report:
        plan = self.plan
        reading = {"reading": plan.sentence, "log_reading": str(plan.reading)}
        return report_on(self.tally, name=name, notes=self._notes(), **reading)

    def _add(self, packed: Sequence[bytes]) -> None:
        if self.tally.trials + len(packed) > MAX_TRIALS:
            raise InputError(f"the log holds more than the limit of {MAX_TRIALS:,} shuffles")
        self.tally.add(b"".join(packed))

    def _joined(self, hand: Cards, record: Record) -> Cards | None:
        if record.line == self._noise_line:  # what was left out was only part of the line
            self._noise, self._noise_line = self._noise - 1, 0
            self._first_noise = self._first_noise if self._noise else None
        self._used_line = record.line
        if not self._open:
            self._first_line = record.line
        if len(self.plan.sizes) > 1:
            self._open.append(hand)
            if len(self._open) < len(self.plan.sizes):
                return None
            hand, self._open = joined(self._open, self.plan.sizes), []
        return hand[: self.plan.given.top] if self.plan.given.top else hand

    def _is_sound(self, cards: Cards) -> bool:
        return len(cards) == self.plan.deal.shown and self._could_begin_a_deal(cards)

    def _could_begin_a_deal(self, cards: Cards) -> bool:
        held = set(cards)
        if not held <= self._deck.keys():
            return False
        return (
            len(held) == len(cards)
            or sorted(cards) == self._sorted_deck
            or Counter(cards) <= self._deck
        )

    def _was_cut(self, cards: Cards, record: Record) -> bool:
        """A line that ends properly is taken as cut only if it lacks more than one card."""
        lacking = self.plan.deal.shown - len(cards)
        is_short = {"": lacking >= 0, "\n": lacking > 1}.get(record.end, False)
        is_log = self.plan.layout.shape.name != ORDERS and self.tally.trials > 0
        last = cards[-1] if cards else record.text.strip()
        is_begun = isinstance(last, int) or any(n.startswith(last) for n in self.plan.deal.names)
        return is_log and is_short and is_begun and self._could_begin_a_deal(cards[:-1])

    def _reject(self) -> None:
        if self._faulty:
            cards, record = self._faulty
            refuse_abridged(record.text, record.line)
            self._refuse_stuck_text(cards, record)
            has_lines = self.plan.layout.shape.name not in (ORDERS, "transposed")
            self.tally.reject(cards, self._first_line if has_lines else None)

    def _refuse_stuck_text(self, cards: Cards, record: Record) -> None:
        """A card with other text stuck to it is a fault of the reading, and not of the shuffle."""
        deal = self.plan.deal
        unseen = {name for name, numbers in deal.kinds.items() if numbers[0] not in cards}
        for cell in cards if self.plan.layout.shape.name != ORDERS else ():
            words = _WORD.findall(cell) if isinstance(cell, str) else []
            if len(unseen.intersection(words)) == 1 and not _NUMBER.fullmatch(str(cell)):
                advice = "print the cards apart from it, or in square brackets"
                message = f"cannot tell the card in {quoted(str(cell))} from its text; {advice}"
                raise InputError(message, record.line)

    def _leave_out(self, record: Record) -> None:
        is_new = record.line not in (self._used_line, self._noise_line)
        if is_new and record.text.strip(" \t,;") and not cells.is_comment(record.text):
            self._first_noise = self._first_noise or record
            self._noise, self._noise_line = self._noise + 1, record.line

    def _notes(self) -> list[str]:
        """What was understood, and what was assumed."""
        deal, table = self.plan.deal, self.plan.layout.table
        names = list(deal.kinds)
        some = names if len(names) <= 5 else [*names[:3], "", names[-1]]
        listed = ", ".join(shown(name) if name else "…" for name in some)
        order = "starting in the order" if self._deck_given else "taken to start in the order"
        notes = [
            f"Read {counted(self.tally.trials, 'shuffle')} of {deal.cards} cards, {order} {listed}."
        ]
        if deal.shown < deal.cards and not self._deck_given:
            notes.append(
                "The deck was told from the cards dealt. If it has others, which never came up, "
                "give the deck."
            )
        unit, other = (
            ("column", "line")
            if self.plan.layout.shape.name == "transposed"
            else ("line", "column")
        )
        for count, side in ((table.lead, "before"), (table.trail, "after")):
            if count:
                notes.append(f"Left out {counted(count, other)} {side} the cards.")
        if first := self._first_noise:
            text = quoted(" ".join(filter(None, (first.key.strip("?"), first.text.strip()))))
            example = f"{unit} {first.line}: {text}"
            what = "no new deal" if self.plan.layout.shape.name == "pbn" else "no shuffle"
            notes.append(f"Left out {counted(self._noise, unit)} holding {what} ({example}).")
        if self._cut_at is not None:
            notes.append(f"Left out the last deal, which is cut off (line {self._cut_at}).")
        return notes
