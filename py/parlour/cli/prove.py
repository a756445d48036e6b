"""`parlour prove`: a proof of fairness, or of bias with its cause and its fix."""

import argparse
import json
import sys
from contextlib import redirect_stdout

from parlour.cli.shuffle import add_reading_options, named, reading_options
from parlour.cli.streams import Commands, note
from parlour.shuffle import limits

_BIASED, _NOTHING_PROVED = 1, 3


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "prove",
        help="prove a shuffle or a draw fair or biased",
        description="Prove a shuffle or a draw in Python, JavaScript or TypeScript fair or biased, "
        "for up to 512 cards, and give each order's exact probability for up to 8. A file runs "
        "like any script of yours, with no sandbox.",
        epilog="Example: parlour prove fisher-yates. Exit status: 0 proved fair, 1 proved biased "
        "or broken, 2 bad input or a question, 3 nothing is proved.",
    )
    parser.add_argument("shuffle", metavar="NAME|FILE", help="a built-in shuffle, or your own")
    add_reading_options(parser)
    parser.add_argument("--json", action="store_true", help="print the whole result as JSON")
    parser.set_defaults(run=_prove)


def _prove(arguments: argparse.Namespace) -> int:
    from parlour.cli.findings import proof_lines
    from parlour.shuffle.exact import prove
    from parlour.shuffle.report.chances import question_about

    cards = limits.card_count(limits.CARDS if arguments.cards is None else arguments.cards)
    with redirect_stdout(sys.stderr):
        proof = prove(named(arguments.shuffle), cards, **reading_options(arguments))
    for text in proof.notes:
        note(text)
    lines = (
        [json.dumps(proof.to_json())] if arguments.json else proof_lines(proof, arguments.shuffle)
    )
    print("\n".join(lines))
    if proof.uniform is False:
        return _BIASED
    if proof.chances and not proof.expected:
        raise question_about(proof.chances)
    return 0 if proof.uniform or proof.is_near_uniform else _NOTHING_PROVED
