"""Turning positions in bulk, reading the largest texts, and the largest star in the page."""

import random
import tracemalloc
from collections import deque
from contextlib import suppress
from itertools import repeat

from playwright.sync_api import expect

from parlour import InputError
from parlour.board import (
    Transform,
    canonical_lines,
    coordinates,
    random_position,
    read,
    transform_lines,
    write,
)
from parlour.board.reading import MAX_BYTES
from tests.bench.harness import best_seconds

HOLES = coordinates()
INDEX = {hole: i for i, hole in enumerate(HOLES)}
LINES_A_BLOCK = 512


def turn_by_cubes(position):
    """The baseline: each hole to cube coordinates and back, with both look-ups prepared."""
    turned = [""] * len(position)
    for symbol, (x, y, z) in zip(position, HOLES, strict=True):
        turned[INDEX[-y, -z, -x]] = symbol
    return "".join(turned)


def run(bench):
    draw = random.Random(1)
    lines = ["".join(draw.choices("......RGBYOP", k=121)) for _ in range(LINES_A_BLOCK)]
    block = "".join(line + "\n" for line in lines).encode()
    streaming(bench, lines, block)
    memory(bench, block)
    reading(bench)
    largest_star(bench)


def streaming(bench, lines, block, blocks=400):
    turned = b"".join(transform_lines([block, block], Transform(1))).decode().split()
    assert turned == [turn_by_cubes(line) for line in lines] * 2
    plain = best_seconds(lambda: [turn_by_cubes(line) for line in lines * 4], 7) / (4 * len(lines))

    def seconds_each(convert):
        return best_seconds(lambda: deque(convert(repeat(block, blocks)), 0), 7) / (
            blocks * len(lines)
        )

    ours = seconds_each(lambda source: transform_lines(source, Transform(1)))
    bench.report(
        "Turn an ASCII position, in a checked stream",
        f"{ours * 1e6:.2f} µs",
        f"cube coordinates {plain * 1e6:.1f} µs ({plain / ours:.0f}×)",
        "≥ 50×",
        plain / ours >= 50,
    )
    least = seconds_each(canonical_lines)
    bench.report(
        "Canonical form of an ASCII position, in a stream",
        f"{least * 1e6:.2f} µs",
        f"12 turns by cubes {12 * plain * 1e6:.0f} µs ({12 * plain / least:.0f}×)",
    )


def memory(bench, block):
    def peak(blocks):
        tracemalloc.start()
        deque(transform_lines(repeat(block, blocks), Transform(1)), 0)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    short, long = peak(20), peak(2000)
    bench.report(
        f"Peak memory, streaming {2000 * LINES_A_BLOCK:,} positions",
        f"{long / 1e6:.2f} MB",
        f"{20 * LINES_A_BLOCK:,} positions {short / 1e6:.2f} MB",
        "constant",
        long < 1.2 * short,
    )


def reading(bench):
    def slowest(length):
        units = ['["a", (b)], #c|d/e;\n', "0,", '"\\', "[", "x" * 20 + " y\n", "⚫ "]
        texts = [(unit * length).encode()[:length].decode(errors="ignore") for unit in units]
        return max(best_seconds(lambda text=text: attempt(text), 1) for text in texts)

    def attempt(text):
        with suppress(InputError):
            read(text)

    quarter, whole = slowest(MAX_BYTES // 4), slowest(MAX_BYTES)
    bench.report(
        "Refuse 1 MB that is no board, slowest of six kinds",
        f"{whole:.2f} s",
        f"a quarter as long {quarter:.2f} s",
        "linear",
        whole < 8 * quarter,
    )


def largest_star(bench):
    board = random_position(size=30)
    with bench.app(service_workers="block") as app:
        page = app.open("#/board")
        result = page.get_by_test_id("board-text")
        app.longest_task_ms()
        app.go(f"#/board?cells={''.join(board.cells)}&turns=1")
        for turns in (1, 2, 3):
            expect(result).to_have_js_property(
                "textContent", write(board.transform(Transform(turns)))
            )
            page.locator(".result .picture").hover()
            page.keyboard.press("ArrowRight")
        longest = app.longest_task_ms()
    shown = f"{longest:.0f} ms" if longest else "under 50 ms"
    bench.report("Longest task, turning a star of size 30", shown, "", "≤ 100 ms", longest <= 100)
