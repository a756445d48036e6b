"""Turning positions in bulk, reading the largest texts, and the largest star in the page."""

import json
import random
import tracemalloc
from collections import deque
from contextlib import suppress
from functools import partial
from itertools import repeat
from operator import itemgetter
from time import process_time
from timeit import timeit

import numpy as np
from playwright.sync_api import expect

from parlour import InputError
from parlour.board import (
    Layout,
    Transform,
    canonical_lines,
    coordinates,
    random_position,
    read,
    transform_lines,
    write,
)
from parlour.board.reading.sources import MAX_BYTES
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
    memory(bench, "positions", block, 2000)
    arrays(bench)
    json_rows(bench)
    training_rows(bench)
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


def side_by_side(*actions, rounds=30):
    """The least processor time of each, taken in turns so that a busy moment costs them alike."""
    times = [
        [timeit(action, timer=process_time, number=1) for action in actions] for _ in range(rounds)
    ]
    return [min(column) for column in zip(*times, strict=True)]


def arrays(bench, count=10_000):
    for name, shape, dtype in [
        ("doubled", (17, 25), np.int8),
        ("sheared-left", (3, 17, 17), np.float32),
    ]:
        layout, turn = Layout.named(name), Transform(1)
        batch = np.random.default_rng(1).integers(0, 3, (count, *shape)).astype(dtype)
        table, flat = np.array(layout.sources(turn)), batch.reshape(count, *shape[:-2], -1)
        ours, *by_hand = side_by_side(
            partial(layout.transform, batch, turn),
            lambda flat=flat, table=table, shape=batch.shape: flat[..., table].reshape(shape),
            partial(flat.take, table, axis=-1),
        )
        bench.report(
            f"Turn {count:,} NumPy positions, {'×'.join(map(str, shape))} {batch.dtype}",
            f"{ours * 1e3:.1f} ms",
            f"the faster of two gathers {min(by_hand) * 1e3:.1f} ms ({ours / min(by_hand):.2f}×)",
            "≤ 1.2×",
            ours <= 1.2 * min(by_hand),
        )


def json_rows(bench, blocks=20):
    turn, draw = Transform(1), random.Random(1)
    pick = itemgetter(*turn.sources())
    matrix = Layout.named("doubled")
    pick_cells = itemgetter(*matrix.sources(turn))

    def in_matrix(symbols):
        cells = dict(zip(matrix.cells, symbols, strict=True))
        return [[cells.get(25 * y + x, -1) for x in range(25)] for y in range(17)]

    def turn_matrix(rows):
        cells = pick_cells([cell for row in rows for cell in row])
        return [cells[start : start + 25] for start in range(0, 425, 25)]

    kinds = {
        "121 integers": (list, pick),
        "121 strings": (lambda cells: [".RG"[cell] for cell in cells], pick),
        "a 17×25 matrix": (in_matrix, turn_matrix),
        "a packed string": (
            lambda cells: "".join(map(str, cells)),
            lambda text: "".join(pick(text)),
        ),
    }
    for name, (hold, gather) in kinds.items():
        rows = [
            {"board": hold(draw.choices([0, 0, 1, 2], k=121)), "value": n}
            for n in range(LINES_A_BLOCK)
        ]
        block = "".join(json.dumps(row) + "\n" for row in rows).encode()

        def by_json(block=block, gather=gather):
            for line in block.splitlines() * blocks:
                row = json.loads(line)
                row["board"] = gather(row["board"])
                yield json.dumps(row) + "\n"

        def ours(block=block):
            return transform_lines(repeat(block, blocks), turn, format="same")

        assert b"".join(ours()).decode() == "".join(by_json())
        times = side_by_side(lambda: deque(ours(), 0), lambda: deque(by_json(), 0), rounds=3)
        mine, theirs = (1e6 * time / (blocks * LINES_A_BLOCK) for time in times)
        shown = f"loads, gather, dumps {theirs:.1f} µs ({mine / theirs:.2f}×)"
        bench.report(
            f"Turn a JSON row with {name}", f"{mine:.1f} µs", shown, "≤ 1×", mine <= theirs
        )
    memory(bench, "JSON rows", block, 200)


def training_rows(bench, count=64, blocks=40):
    turn, draw = Transform(mirror=True), random.Random(1)
    goes = turn.steps()
    pick, pick_policy = itemgetter(*turn.sources()), itemgetter(*np.argsort(goes).tolist())
    said = {"action": "action", "policy": "policy", "directions": "E,SE,SW,W,NW,NE"}
    kinds = {
        "all floats": draw.random,
        "mostly zeros": lambda: round(draw.random(), 3) if draw.random() < 0.04 else 0,
    }
    for name, weight in kinds.items():
        rows = [
            {
                "board": draw.choices([0, 0, 1, 2], k=121),
                "action": draw.randrange(726),
                "policy": [weight() for _ in range(726)],
                "value": n,
            }
            for n in range(count)
        ]
        block = "".join(json.dumps(row) + "\n" for row in rows).encode()

        def by_json(block=block):
            for line in block.splitlines() * blocks:
                row = json.loads(line)
                row["board"], row["policy"] = pick(row["board"]), pick_policy(row["policy"])
                row["action"] = goes[row["action"]]
                yield json.dumps(row) + "\n"

        def ours(block=block):
            return transform_lines(repeat(block, blocks), turn, **said)

        assert b"".join(ours()).decode() == "".join(by_json())
        times = side_by_side(lambda: deque(ours(), 0), lambda: deque(by_json(), 0), rounds=3)
        mine, theirs = (1e6 * time / (blocks * count) for time in times)
        shown = f"loads, two gathers, dumps {theirs:.0f} µs ({mine / theirs:.2f}×)"
        what = f"Turn a row with a 726-entry policy, {name}"
        bench.report(what, f"{mine:.0f} µs", shown, "≤ 1×", mine <= theirs)
    memory(bench, "rows with a policy", block, 200, **said)


def memory(bench, what, block, blocks, **said):
    lines = block.count(b"\n")

    def peak(blocks):
        tracemalloc.start()
        deque(transform_lines(repeat(block, blocks), Transform(1), **said), 0)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    short, long = peak(20), peak(blocks)
    bench.report(
        f"Peak memory, streaming {blocks * lines:,} {what}",
        f"{long / 1e6:.2f} MB",
        f"{20 * lines:,} of them {short / 1e6:.2f} MB",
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
