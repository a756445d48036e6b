"""A report or a proof as text. The verdict, the line and the fix come first."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence

from parlour.errors import harmless
from parlour.shuffle.prover.result import Proof
from parlour.shuffle.report import chances
from parlour.shuffle.report.verdict import Report
from parlour.shuffle.sampling.battery import Outcome
from parlour.shuffle.sampling.orders import shown

_WIDTH = 100
_MOST_ROWS = 12
_MOST_PROVED_ROWS = 120


def report_lines(report: Report, in_full: bool) -> Iterator[str]:
    """The table of tests and the puzzle's ruling come `in_full`, or for the puzzle's own code."""
    flag = report.log_reading and f"That is --reading {shlex.quote(report.log_reading)}."
    yield report.sentence
    yield from map(_wrapped, filter(None, [report.exact.caveat]))
    yield " ".join(filter(None, [report.reading, flag]))
    if report.broken:
        yield f"The result was: {' '.join(map(shown, report.broken.result)) or 'empty'}"
    yield from _repair(report.exact, report.name)
    yield from _table(report.table, _MOST_PROVED_ROWS if in_full else _MOST_ROWS)
    yield from _paragraph([*report.details, report.argument])
    yield from _assumptions(report.assumptions)
    if not (in_full or (report.ruling and report.ruling.is_entry)):
        return
    if report.tests:
        yield from ["", f"{'Test':<25}{'p (Holm)':<16}Looks for", *map(_test, report.tests)]
    if report.ruling:
        yield from ["", "For the puzzle only, and apart from fairness:", report.ruling.sentence]


def proof_lines(proof: Proof, name: str) -> Iterator[str]:
    yield proof.sentence
    yield from map(_wrapped, filter(None, [proof.caveat]))
    if proof.call != "shuffle(deck)" and not proof.uniform:
        yield f"The call was `{proof.call}`."
    yield from _repair(proof, name)
    if proof.chances or not proof.uniform:
        yield from _table(chances.of_proof(proof), _MOST_PROVED_ROWS)
        yield from _paragraph(chances.summary(proof))
    is_new = not proof.probabilities and proof.argument != proof.sentence
    yield from _paragraph([proof.explanation, proof.argument if is_new else None])
    yield from _assumptions(proof.assumptions)


def _repair(proof: Proof, name: str | None) -> Iterator[str]:
    fault = proof.fault
    yield from _paragraph([fault and f"Line {fault.line}: {fault.reason}", proof.advice])
    if proof.diff:
        claim = "This fix is proved fair:" if proof.chances else "This fix is proved uniform:"
        yield from ["", claim, f"--- {name or '-'}", f"+++ {name or '-'}"]
        yield from map(harmless, proof.diff)


def _table(table: chances.Table | None, most: int) -> Iterator[str]:
    if table is None:
        return
    rows = [table.headings, *(list(map(harmless, table.cells(r))) for r in table.notable(most))]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    yield from ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    if caption := table.caption(most):
        yield f"{caption} --json lists them all."


def _paragraph(sentences: Sequence[str | None]) -> list[str]:
    lines = [_wrapped(text) for text in sentences if text]
    return ["", *lines] if lines else []


def _assumptions(assumptions: Sequence[str]) -> list[str]:
    return _paragraph(
        ["The proof assumes:" if assumptions else None, *map("- {}".format, assumptions)]
    )


def _wrapped(text: str) -> str:
    indent = "  " if text.startswith("- ") else ""
    return textwrap.fill(harmless(text), _WIDTH, subsequent_indent=indent)


def _test(test: Outcome) -> str:
    if test.p is None:
        return f"{test.name:<25}{test.p_text:<16}({test.finding})"
    return f"{test.name:<25}{test.p_text:<9}{'FAILS' if test.failed else '':<7}{test.looks_for}"
