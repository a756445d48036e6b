"""`parlour prove`: a proof of fairness, or of bias with its cause and its fix."""

import argparse
import json
import sys
import textwrap
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import permutations
from typing import TYPE_CHECKING

from parlour.cli.streams import Commands, note

if TYPE_CHECKING:
    from parlour.shuffle.prover.result import Proof

_MOST_ROWS = 120


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "prove",
        help="prove a shuffle uniform or biased",
        description="Prove a shuffle in Python, JavaScript or TypeScript uniform or biased, for up "
        "to 512 cards, and give each order's exact probability for up to 8. A file runs like any "
        "script of yours, with no sandbox.",
        epilog="Example: parlour prove fisher-yates --cards 52. Exit status: 1 if proved biased or "
        "broken, 2 for bad input, otherwise 0, even if nothing is proved.",
    )
    parser.add_argument("shuffle", metavar="NAME|FILE", help="a built-in shuffle, or your own")
    parser.add_argument("--cards", default="4", metavar="N", help="deck size (default: 4)")
    parser.add_argument("--call", metavar="CODE", help="the line that runs the shuffle")
    parser.add_argument("--deck", metavar="CARDS", help="the cards in their starting order")
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    parser.set_defaults(run=_prove)


def _prove(arguments: argparse.Namespace) -> int:
    from parlour.cli.shuffle import named
    from parlour.shuffle.exact import prove
    from parlour.shuffle.limits import card_count

    cards = card_count(arguments.cards)
    with redirect_stdout(sys.stderr):
        proof = prove(named(arguments.shuffle), cards, arguments.call, arguments.deck)
    for text in proof.notes:
        note(text)
    lines = [json.dumps(proof.to_json())] if arguments.json else _report(proof, arguments.shuffle)
    print("\n".join(lines))
    return 1 if proof.uniform is False else 0


def _report(proof: "Proof", name: str) -> Iterator[str]:
    from parlour.cli.shuffle import assumption_lines, repair_lines

    yield proof.sentence
    if proof.call != "shuffle(deck)":
        yield f"The call was `{proof.call}`."
    if proof.explanation:
        yield "\n" + textwrap.fill(proof.explanation, 100)
    if proof.argument and not proof.probabilities and proof.argument != proof.sentence:
        yield "\n" + textwrap.fill("By counting: " + proof.argument.partition(": ")[2], 100)
    if proof.probabilities and not proof.uniform and any(proof.probabilities):
        yield from _table(proof)
    yield from repair_lines(proof.fault and proof.fault._asdict(), proof.diff, name)
    yield from assumption_lines(proof.assumptions)


def _table(proof: "Proof") -> Iterator[str]:
    from parlour.shuffle.prover.sentences import chance

    chances, bound = proof.probabilities or (), "at least " if proof.unresolved else ""
    yield ""
    if len(chances) > _MOST_ROWS:
        yield f"--json lists the probabilities of all {len(chances):,} orders."
    else:
        for order, probability in zip(permutations(range(proof.cards)), chances, strict=True):
            yield f"{' '.join(map(str, order))}  {bound}{chance(probability)}"
    if proof.total_variation:
        yield f"\nTotal variation from uniform: {bound}{chance(proof.total_variation)}"
    if proof.unresolved:
        yield f"Unresolved probability: {chance(proof.unresolved)}"
