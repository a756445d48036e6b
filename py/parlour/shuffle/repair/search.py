"""From unfair code to its faulty line, and the smallest safe edit that is proved to mend it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import factorial
from typing import NamedTuple

from parlour.errors import InputError
from parlour.shuffle.languages.changes import applied
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.protocol import Job, Source
from parlour.shuffle.limits import MAX_CARDS
from parlour.shuffle.prover.analysis import QUICK, USUAL, Effort, analysing
from parlour.shuffle.prover.evidence import Evidence
from parlour.shuffle.prover.proving import proving
from parlour.shuffle.prover.result import Fault
from parlour.shuffle.repair.draws import Shuffle
from parlour.shuffle.repair.edits import Edit, diff
from parlour.shuffle.repair.mistakes import bound_edits, draw_edits, other_edits
from parlour.shuffle.repair.reasons import UNEVEN, Mistake
from parlour.shuffle.repair.replacements import replacements
from parlour.shuffle.repair.signs import evident_sign, overwrite_sign, sign_in

SMALL_DECK = 5  # a range of 3 or of 5 shows up a modulo, and a loop has a middle
MOST_EDITS = 60  # of each kind
MOST_WORK = 3_000_000  # instructions, and 200 more for each pair of cards
_WORK_TO_READ = 10  # for each character of an edited copy
_RUNS_ONLY = replace(QUICK, chain=0)
_IN_FULL = replace(USUAL, convicts=False)  # as much as the fix gets when it is run


class Repair(NamedTuple):
    """There is `advice` where there is a fault and no `fix`."""

    fault: Fault | None = None
    fix: str | None = None
    diff: tuple[str, ...] = ()  # the hunks of a unified diff
    advice: str | None = None


def repairing(source: Source) -> Job[Repair]:
    """The fault and the fix, as far as a budget of work finds them. It yields now and then."""
    assert source.text is not None
    editor = source.editor(source.text)
    shuffle = Shuffle(editor.root, source.reading.call, source.reading.gives)
    search = _Search(source, source.text)
    yield from search.begin()
    if found := (yield from search.among(_edits(shuffle, editor, search.is_whole))):
        return found
    if search.is_whole:
        sign = sign_in(shuffle.scopes, shuffle)
    else:
        sign = overwrite_sign(shuffle) or evident_sign(shuffle)
    # The draws as such are to blame only if the prover saw nothing else decide the result.
    is_unfounded = sign and sign.mistake in UNEVEN.values() and not search.is_followed
    return _advice(*sign) if sign and not is_unfounded else Repair()


def _edits(shuffle: Shuffle, editor: Editor, is_whole: bool) -> Iterator[Edit]:
    """The safe ones, least disturbance first; then those that can only show the line."""

    def smallest(edits: list[Edit], safe: bool = True) -> list[Edit]:
        kept = [edit for edit in edits if edit.safe == safe][: 10 * MOST_EDITS]
        return sorted(kept, key=lambda edit: edit.size(editor.source))[:MOST_EDITS]

    draws, bounds = list(draw_edits(shuffle, editor)), list(bound_edits(shuffle, editor))
    single = [*draws, *bounds, *other_edits(shuffle, editor)]
    yield from smallest(single)
    if not evident_sign(shuffle):
        pairs = product(smallest(draws), smallest(bounds))
        yield from smallest([first.together_with(second) for first, second in pairs])
    if is_whole:  # code that loses a card does more than reorder them
        yield from replacements(shuffle, editor)
    yield from smallest(single, safe=False)


def _advice(line: int, mistake: Mistake) -> Repair:
    return Repair(Fault(line, mistake.reason), advice=mistake.advice)


class _Search:
    """Tries edited copies in the prover. Only one that it finds fair reaches the real engine."""

    def __init__(self, source: Source, text: str) -> None:
        self._source, self._text, self._reading = source, text, source.reading
        self._work = MOST_WORK + 200 * min(self._reading.cards, MAX_CARDS) ** 2
        self._is_order = self._reading.gives == "order"
        self._small: int | None = None
        self._is_short = False
        self.is_whole, self.is_followed = True, False

    def begin(self) -> Job[None]:
        """See what the code gives, and whether a small deck shows its fault too."""
        cards, gives, drawn = self._reading.cards, self._reading.gives, self._reading.drawn
        if found := (yield from self._analysis(self._text, cards, _RUNS_ONLY)):
            lengths = [len(run.order) for run in found.traces if run.order is not None]
            self._is_short = bool(lengths) and max(lengths) < drawn
            self.is_followed = bool(found.traces)
            self.is_whole = all(self._is_whole(run.order, cards) for run in found.traces)
        small = SMALL_DECK if gives == "order" else max(SMALL_DECK, drawn + 2)
        if gives != "outcome" and small < cards:
            found = yield from self._analysis(self._text, small, QUICK)
            fits = found and any(0 < len(run.order or ()) <= small for run in found.traces)
            if found and fits and not found.seems_uniform:
                self._small = small

    def among(self, edits: Iterator[Edit]) -> Job[Repair | None]:
        tried, doubtful, shown = {self._text}, [], None
        for edit in edits:
            text = applied(self._text, edit.changes)
            if text in tried or self._work <= 0 or (shown and not edit.safe):
                continue
            tried.add(text)
            is_likely = yield from self._screening(text)
            if is_likely is None:
                doubtful.append((edit, text))
            elif is_likely and (found := (yield from self._at_full_size(edit, text))):
                if found.fix:
                    return found
                shown = shown or found
        for edit, text in doubtful:
            found = (yield from self._at_full_size(edit, text)) if self._work > 0 else None
            if found and found.fix:
                return found
            shown = shown or found
        return shown

    def _screening(self, text: str) -> Job[bool | None]:
        """Whether the text seems fair. Without a small deck, a few runs may leave that open."""
        cards = self._reading.cards
        if self._small or not self._is_order:
            found = yield from self._analysis(
                text, self._small or cards, QUICK if self._is_order else _IN_FULL
            )
            return bool(found and found.seems_uniform)
        found = yield from self._analysis(text, cards, _RUNS_ONLY)
        runs, orders = found.traces if found else [], factorial(cards)
        if not runs or not all(self._is_whole(r.order, cards) and r.ways >= orders for r in runs):
            return False
        return True if all(run.ways == orders for run in runs) else None

    def _at_full_size(self, edit: Edit, text: str) -> Job[Repair | None]:
        """The fix; or the fault alone, if the edit mends it but cannot be offered."""
        cards = self._reading.cards
        if not edit.safe or self._is_short or not (yield from self._keeps_sizes(text)):
            found = yield from self._analysis(text, cards, _IN_FULL)
            return _advice(edit.line, edit.mistake) if found and found.seems_uniform else None
        self._work -= _IN_FULL.chain + 50 * min(cards, MAX_CARDS) ** 2
        try:
            proof = yield from proving(self._source.edited(text), _IN_FULL, self._is_order)
        except InputError:
            return None
        if proof.uniform:
            return Repair(Fault(edit.line, edit.mistake.reason), text, diff(self._text, text))
        return _advice(edit.line, edit.mistake) if proof.is_near_uniform else None

    def _keeps_sizes(self, text: str) -> Job[bool]:
        """Whether the text runs on the other sizes of deck that the code runs on."""
        for cards in (1, 2, self._reading.cards - 1, self._reading.cards + 1):
            fails = (yield from self._runs(text, cards)) is False
            if fails and (yield from self._runs(self._text, cards)):
                return False
        return True

    def _runs(self, text: str, cards: int) -> Job[bool | None]:
        found = yield from self._analysis(text, cards, _RUNS_ONLY)
        if found is None:
            return None
        return bool(found.traces) and all(self._is_whole(r.order, cards) for r in found.traces)

    def _is_whole(self, order: tuple[object, ...] | None, cards: int) -> bool:
        size = cards if self._is_order else min(cards, self._reading.drawn)
        if order is None or len(order) != size:
            return False
        return bool(self._reading.names) or not self._is_order or len(set(order)) == size

    def _analysis(self, text: str, cards: int, effort: Effort) -> Job[Evidence | None]:
        """None if the text cannot be read, or cannot be dealt this many cards."""
        self._work -= _WORK_TO_READ * len(text)
        try:
            copy = self._source.edited(text, None if cards == self._reading.cards else cards)
            if copy.reading.cards != cards:
                return None
            found = yield from analysing(copy.subject(), effort, self._is_order)
        except InputError:
            return None
        self._work -= found.work
        return found
