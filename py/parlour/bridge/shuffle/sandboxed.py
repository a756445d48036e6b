"""Code that is in the page's sandbox, as a run sees it. Nothing that it sends is trusted."""

from typing import Any, NamedTuple

from parlour.bridge.wire import MALFORMED, decoded
from parlour.errors import InputError
from parlour.shuffle.languages.protocol import Dealt, Job
from parlour.shuffle.limits import MAX_CARDS, MAX_OUTCOMES, MIN_CARDS
from parlour.shuffle.prover.result import Proof
from parlour.shuffle.reading import Misdeal, Outcomes, Reading
from parlour.shuffle.repair import Repair
from parlour.shuffle.rule import Ruling
from parlour.shuffle.sampling.orders import order_size


class Request(NamedTuple):
    """For the page to take to the sandbox. A run goes on without an answer that `is_optional`."""

    arguments: dict[str, object]
    is_optional: bool


class SandboxedCode:
    """Yields each `Request`, and then finds the sandbox's `reply`."""

    def __init__(self) -> None:
        self.reply: bytes | InputError = b""
        self._reading: Reading

    def read(self) -> Job[Reading]:
        reading: Reading = yield from self._ask(Reading, "read", is_optional=False)
        if reading.gives == "outcome":
            expected = reading.expected or {}
            _require(len(expected) <= MAX_OUTCOMES and sum(expected.values()) in (0, 1))
        else:
            _require(
                MIN_CARDS <= reading.cards <= MAX_CARDS and 1 <= reading.drawn <= reading.cards
            )
            _require(reading.names is None or len(reading.names) == reading.cards)
        self._reading = reading
        return reading

    def deal(self, most: int) -> Job[Dealt]:
        reading = self._reading
        kind = Outcomes if reading.gives == "outcome" else bytes | Misdeal
        dealt: Dealt = yield from self._ask(kind, "deal", is_optional=False, most=most)
        if isinstance(dealt, Outcomes):
            _require(0 < len(dealt.labels) <= most)
        elif isinstance(dealt, bytes):
            _require(
                0 < len(dealt) <= most * reading.drawn * order_size(reading.cards) // reading.cards
            )
        return dealt

    def rule(self) -> Job[Ruling | None]:
        return self._ask(Ruling | None, "rule")

    def prove(self) -> Job[Proof | None]:
        proof: Proof = yield from self._ask(Proof, "prove")
        rows, cards = proof.positions, self._reading.cards
        _require(proof.cards == cards and (rows is None or self._reading.gives == "order"))
        _require(rows is None or {len(rows), *map(len, rows)} == {cards})
        _require(all(0 <= cell < 2 for row in rows or () for cell in row))
        return proof

    def repair(self) -> Job[Repair]:
        return self._ask(Repair, "repair")

    def _ask(self, kind: object, name: str, is_optional: bool = True, **rest: object) -> Job[Any]:
        yield Request({"name": name, **rest}, is_optional)
        if isinstance(self.reply, InputError):
            raise self.reply
        return decoded(kind, self.reply)


def _require(is_sound: bool) -> None:
    if not is_sound:
        raise InputError(MALFORMED)
