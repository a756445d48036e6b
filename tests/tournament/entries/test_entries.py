"""Entries as people type, save and export them."""

import io
import json
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InputError
from parlour.tournament import read_entries

CASES = Path(__file__).parents[1] / "cases"
A, B, C = FIELD = ["rrpsrpsrps", "rpppsprrpr", "ssssssssss"]
NAMES = ["Otter", "Heron", "Lynx"]
TEAMS = ["Team Otter", "Équipe Hibou", "剪刀队"]
WORDS = {"r": "Rock", "p": "Paper", "s": "Scissors"}
SITUATIONS = [f"{own}v{other}" for own in "RPS" for other in "RPS"]


def rows(pattern, above=""):
    filled = (
        pattern.format(
            n=name, s=s, i=i, g=f"{s[0]} {s[1:4]} {s[4:7]} {s[7:]}".upper(), m=",".join(s)
        )
        for i, (name, s) in enumerate(zip(NAMES, FIELD, strict=True), 1)
    )
    return above + "\n".join(filled) + "\n"


def problems(source, **options):
    with pytest.raises(InputError) as caught:
        read_entries(source, **options)
    return [problem.text for problem in caught.value.problems]


@pytest.mark.parametrize(
    ("file", "names"),
    [
        ("form-export.csv", TEAMS),
        ("one-question-per-move.tsv", TEAMS),
        ("typed-by-hand.txt", TEAMS),
        ("title-and-semicolons.csv", ["Team Möwe", "Team Bär", "Team Löwe"]),
        ("one-line.txt", [""] * 3),
        ("python-list.txt", [""] * 3),
    ],
)
def test_saved_files(file, names):
    assert read_entries((CASES / file).read_bytes())[:2] == (FIELD, names)


@pytest.mark.parametrize(
    "text",
    [
        f"{A},{B},{C}",
        f"{A}, {B} {C}".replace("r", "R").replace(", ", "; "),
        json.dumps(FIELD, indent=2).upper(),
        f"{A}; {B}; {C};".upper(),
        f"{A}, {B}\n{C}".upper(),
        f"{A} {B}\n\n{C}".upper(),
        f"{A}\t{B}\t{C}".upper(),
        f'"{A}", "{B}", "{C}"',
        f"'{A}' '{B}' '{C}'",
        f"[{A}, {B}, {C}]",
        f"[“{A}”, “{B}”, “{C}”]",
        f"('{A}', '{B}', '{C}')",
        f"entries = [\n  '{A}',  # copies\n  '{B}',\n  '{C}',\n]",
        f"Entries: {A} {B} {C}",
        f"\x1b[32m{A}\x1b[0m\n{B}\n{C}",
        f"```\n{A}\n{B}\n{C}\n```",
        f"\ufeff{A}\r{B}\u200b\r\n{C}\u00a0",
        json.dumps({"title": "8b", "rounds": 7, "entries": FIELD}),
        json.dumps([list(s) for s in FIELD]),
        rows("{g}"),
        rows("{g}").replace("\n", ", "),
        rows("{g}").replace("\n", " "),
        rows("{m}"),
        rows("{s}", "Strategy\n"),
        rows("{s}", "Rock, Paper, Scissors\nRPS Cup 2026\n\n"),
        rows('"{s}"', '"strategy"\n'),
        rows("{i}. {s}"),
        rows("- {s}"),
        rows("{i},{s}"),
        rows("2026-03-0{i} 9:10 AM,{s}", "Timestamp,Strategy\n"),
    ],
)
def test_without_names(text):
    assert read_entries(text)[:2] == (FIELD, [""] * 3)


@pytest.mark.parametrize(
    "text",
    [
        *(
            rows(f"{{n}}{mark}{{s}}")
            for mark in (",", ", ", ";", "\t", " | ", " ", " - ", "=", "：")
        ),
        rows("{s} {n}"),
        rows("{s},{n}"),
        rows("{s}: {n}"),
        rows("{s}  # {n}"),
        rows("{n} {g}"),
        rows("{i}) {n}: {g}", "Class 8b\nName: Strategy\n"),
        rows("{n}: {s}").replace("\n", ", "),
        rows("{n}: {s}").replace("\n", " "),
        rows("{n}: {s} (late)"),
        rows("{n},{s}", "Wer,Was\n"),
        rows("{n},{s}", "name,RPS\n"),
        rows("{n};{s}", "sep=;\nName;Strategy\n"),
        rows("{i},{n},{s}", "#,Name,Strategy\n"),
        rows("{n},{m}"),
        rows("{n}: {m}", "Class: 8b\n"),
        rows("{n},{s}", "Rock, Paper, Scissors\nname,strategy\n"),
        rows("{n},{s}", "Cup 2026,\n"),
        rows("| {n} | {s} |", "+---+---+\n| Name | Wettbewerb |\n+===+===+\n"),
        rows("{n},{g}").replace(" ", ","),
        rows("{n},{s}", "Contest,2026\n\nName,Your answer (e.g. rrpsrpsrps)\n"),
        rows('{i},x{i}@example.org,,{n},{s},"Fun,\nreally"', "ID,Email,Name,Team,Strategy,Notes\n"),
        rows(f"{{n}},{A},{{s}}", "Name,Example,Strategy\n"),
        rows("| **{n}** | `{s}` |", "# Cup\n\n| Team | Strategy |\n|:--|--:|\n"),
        rows("{n} | {s}", "Team | Strategy\n--- | ---\n"),
        rows('{{"name": "{n}", "strategy": "{s}"}}'),
        json.dumps(dict(zip(NAMES, FIELD, strict=True)), indent=2),
        repr(list(zip(NAMES, FIELD, strict=True))),
        json.dumps({"names": NAMES, "strategies": FIELD}),
        json.dumps({n: {"strategy": s} for n, s in zip(NAMES, FIELD, strict=True)}),
        json.dumps(
            {"data": [{"id": 1, "team": n, "code": s} for n, s in zip(NAMES, FIELD, strict=True)]}
        ),
    ],
)
def test_with_names(text):
    assert read_entries(text)[:2] == (FIELD, NAMES)


@pytest.mark.parametrize(
    "name", ["Rock", "Spurs", "#1 fans", "Team R", "Suppressors", "<b>=1", "007"]
)
@pytest.mark.parametrize("pattern", ["{n}: {s}", "{n},{s}"])
def test_awkward_names(name, pattern):
    assert read_entries(rows(pattern).replace("Otter", name))[:2] == (FIELD, [name, *NAMES[1:]])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_encodings(encoding):
    data = rows("{n}\t{s}").replace("Otter", "Möwe").encode(encoding)
    assert read_entries(data).names[0] == "Möwe"


def test_an_old_encoding_is_asked_for():
    data = rows("{n},{s}").replace("Otter", "Выдра").encode("cp1251")
    with pytest.raises(InputError, match="cp1251  Выдра"):
        read_entries(data)
    assert read_entries(data, encoding="cp1251").names[0] == "Выдра"


@pytest.mark.parametrize("heading", ["After {0}v{1}", "They played {3} and I played {2}"])
def test_move_columns_are_ordered_by_their_headings(heading):
    order = [5, 0, 9, 1, 4, 7, 2, 8, 3, 6]
    headings = ["Opening"] + [
        heading.format(a, b, WORDS[a.lower()], WORDS[b.lower()]) for a, _, b in SITUATIONS
    ]
    table = [["Name", *(headings[i] for i in order)]]
    table += [
        [n, *(f"{WORDS[s[i]]} ({s[i]})" for i in order)] for n, s in zip(NAMES, FIELD, strict=True)
    ]
    assert read_entries("\n".join(map(",".join, table)))[:2] == (FIELD, NAMES)


def test_other_columns_can_be_chosen():
    text = rows(f"{{n}},8{{i}}b,{{s}},{C}", "Name,Class,First try,Second try\n")
    chosen = read_entries(text, strategy_column="second try", name_column=2)
    assert chosen[:2] == ([C] * 3, ["81b", "82b", "83b"])
    assert read_entries(text, name_column=0).names == [""] * 3
    assert "no column" in problems(text, strategy_column=9)[0]


def test_every_bad_row_is_reported():
    assert problems((CASES / "refuse-two-bad-rows.csv").read_bytes()) == [
        "line 3: 9 letters, a strategy has 10 (Team Heron)",
        'line 5: letter 5 is "x", a strategy has only r, p and s (Team Vole)',
    ]


@pytest.mark.parametrize(
    "typo", ["rrpsrpsrp", "rrpsrpsrpss", "rrpsxpsrps", "Abcdefghij", "rps", "rrpsx"]
)
@pytest.mark.parametrize("pattern", ["{s}", "{n},{s}", "{n}: {s}", "{n} {s}", "| {n} | {s} |"])
def test_a_mistyped_first_entry_is_not_a_header(typo, pattern):
    (problem,) = problems(rows(pattern).replace(A, typo))
    assert problem.startswith("line 1: ")


@pytest.mark.parametrize("excuse", ["TBD", "N/A", "no answer", "Always rock", "Absent", "???"])
@pytest.mark.parametrize("pattern", ["{s}", "{n},{s}", "{n}: {s}", "| {n} | {s} |"])
def test_a_first_entrant_with_an_excuse_is_not_a_header(excuse, pattern):
    (problem,) = problems(rows(pattern).replace(A, excuse))
    assert problem.startswith("line 1: ")


def test_a_first_name_without_a_strategy_is_told_from_a_title():
    below = f",\nTeam Heron,{B}\nGrey Lynx,{C}"
    assert problems("Sea Otter" + below) == ["line 1: no strategy (Sea Otter)"]
    assert read_entries("Spring Tournament" + below).strategies == [B, C]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{A[:9]} {B}", "line 1: entry 1: 9 letters"),
        (f"{A} {B[:9]} {C}", "line 1: entry 2: 9 letters"),
        (f"{A},hello,{C}", "line 1: entry 2:"),
        (f"{A} hello {C}", "line 1: entry 2:"),
        (f"{A} rps\n{C}", "line 1: entry 2: 3 letters"),
        (f"{A}\nhello\n{C}", 'line 2: "hello" is not a strategy'),
        (f"{A}{B}\n{C}", "line 1: 20 letters"),
        (f"Team Otter,tbd\nTeam Heron,{B}\nTeam Lynx,{C}", "line 1: "),
        (f"Team Otter,\nTeam Heron,{B}\nTeam Lynx,{C}", "line 1: no strategy"),
        (f"Otter: banana\nHeron: {B}\nLynx: {C}", "line 1: "),
        (f"name,strategy\nOtter,\nHeron,{B}\nLynx,{C}", "line 2: no strategy"),
        (f"name,strategy\nOtter,no strategy yet\nHeron,{B}\nLynx,{C}", "line 2: "),
        (
            f"Otter,{A}\nHeron, Jr,{B}\nLynx,{C}",
            "line 2: no strategy in column 2, but one in column 3",
        ),
        (f'"Otter,{A}\nHeron",{B}\nLynx,{C}', "line 1: a quotation mark opens"),
        (f'["{A}",\n"{B}",\n null]', "line 3: entry 3: no strategy"),
        (f'["{A}", "rrpsxpsrps"]', 'line 1: entry 2: letter 5 is "x"'),
        (f'["{A}", "{B}"', "is the list cut off"),
        ("[" * 100_000, "nested more than 20 deep"),
        (rows("{n},{m}").replace(",s\n", ",\n", 1), "line 1: column 11 is empty"),
        (rows("{n},{m},r"), "11 columns hold 11 moves"),
        (f"{A} {B}\n{C} hello", 'line 2: "hello" is not a strategy; put a colon'),
        ("Name,Strategy\n", "line 1: this was read as the header, and no entry follows"),
        (f"{A}, {B} and {C}", 'line 1: entry 3: "and" is not'),
        (f"{A}, {B[:9]}\n{C}", "line 1: entry 2: 9 letters"),
        (f"Otter,tbd\nHeron,{B}\nLynx,{C}", 'line 1: "tbd" is not a strategy'),
        (f"Otter,\nHeron,{B}\nLynx,{C}", "line 1: no strategy"),
        (json.dumps([{"name": "Otter", "strategy": A}, {"name": "Lynx"}]), "entry 2: no strategy"),
        ("hello", 'line 1: "hello" is not a strategy'),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_the_place_and_the_cause(text, expected):
    (problem,) = problems(text)
    assert expected in problem


def test_rows_that_are_set_aside_are_noted():
    notes = read_entries(rows("{n},{s}", "Cup\nName,Strategy\n") + "Name,Strategy\n").notes
    assert [note.split(":")[0] for note in notes[1:]] == ["line 1", "line 2", "line 6"]


@pytest.mark.parametrize(
    "text", [f"Otter: {A}\notter. : {B}", f'{{"Otter": "{A}",\n"Otter": "{B}"}}']
)
def test_a_name_used_twice_is_a_question(text):
    assert "(lines 1, 2). Keep each pupil's latest" in problems(text)[0]
    strategies, _, notes = read_entries(text, keep="all")
    assert strategies == [A, B]
    assert notes[-1] == 'the name "Otter" appears twice (lines 1, 2); each entry plays'


@pytest.mark.slow
def test_limits():
    assert "20 MB" in problems(b" " * (20 * 2**20 + 1))[0]
    assert "200,000 entrants" in problems(f"{A}\n" * 200_001)[0]
    assert "200,000 entrants" in problems("Name,Strategy\n" + f"Otter,{A}\n" * 200_001)[0]
    records = json.dumps([{"name": "Otter", "strategy": A}] * 200_001)
    assert "200,000 entrants" in problems(records[:-1])[0]  # before it is parsed to its open end
    assert len(read_entries(f"{A}\n" * 200_000).strategies) == 200_000


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_a_workbook_is_read_from_the_sheet_with_the_entries():
    table = [["Cup"], [], ["No", "Name", "Strategy"], *zip([1, 2, 3], NAMES, FIELD, strict=True)]
    assert read_entries(workbook(Help=[["Type ten letters"]], Answers=table))[:2] == (FIELD, NAMES)
    data = workbook(Answers=table, Late=[["Vole", A], ["Mole", "rp"]])
    assert problems(data) == ['the sheets "Answers" and "Late" hold entries; which one plays?']
    assert problems(data, sheet="Late") == ["line 2: 2 letters, a strategy has 10 (Mole)"]
    assert "no sheet" in problems(data, sheet="Early")[0]
    assert "damaged" in problems(data[:-100])[0]


def test_a_workbook_is_judged_by_its_unpacked_size():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 21 * 2**20)
    assert "unpacks to 21.0 MB, and the limit is 20 MB" in problems(saved.getvalue())[0]


def test_a_workbook_without_openpyxl(monkeypatch):
    data = workbook(Sheet=[[A], [B]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert "needs openpyxl" in problems(data)[0]


PIECES = [
    *FIELD,
    *"rpsx,;:|\t\n\n \"'[]{}()#=\\1-",
    "name",
    "Rock",
    "RvP",
    "rps",
    "# ",
    "✂️",
    "\ud800",
]


@pytest.mark.slow
@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.binary())
def test_any_input_gives_entries_or_the_input_error(source):
    try:
        strategies, names, _ = read_entries(source)
    except InputError:
        return
    assert len(strategies) == len(names)
    assert all(len(s) == 10 and set(s) <= set("rps") for s in strategies)


@pytest.mark.slow
@given(
    st.recursive(
        st.sampled_from([*FIELD, "r", "Otter", 1, None]),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([A, "name", ""]), inner),
    )
)
def test_any_json_gives_entries_or_the_input_error(value):
    try:
        strategies = read_entries(json.dumps(value)).strategies
    except InputError:
        return
    assert set(strategies) <= {*FIELD, "r" * 10}
