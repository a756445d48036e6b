"""A class's files: never the wrong winner, and a reading that can be changed."""

import csv
import io
from base64 import urlsafe_b64encode
from pathlib import Path
from urllib.parse import quote
from zlib import compress

import pytest

from parlour.errors import Question
from parlour.tournament import Reading, read_entries
from tests.tournament.entries.test_entries import FIELD, NAMES, A, B, C, problems, rows, workbook

CLASS = Path(__file__).parents[1] / "cases" / "class"
SITE = "https://school.example/parlour/"
LINK = SITE + "#/tournament?entry={s}&name={n}"
SCRAMBLED = [4, 8, 0, 2, 3, 7, 1, 5, 6]  # situations
ENGLISH = ("rock", "paper", "scissors")


def as_csv(table):
    csv.writer(text := io.StringIO()).writerows(table)
    return text.getvalue()


def grid(heading, signs=ENGLISH, order=SCRAMBLED, opening="Start"):
    def fill(number, at):
        own, other = divmod(at, 3)
        return heading.format(
            me=signs[own], them=signs[other], m="RPS"[own], t="RPS"[other], i=number
        )

    table = [["Name", opening, *(fill(number, at) for number, at in enumerate(order, 1))]]
    for name, letters in zip(NAMES, FIELD, strict=True):
        moves = [letters[0], *(letters[1 + at] for at in order)]
        table.append([name, *(signs["rps".index(move)].title() for move in moves)])
    return as_csv(table)


@pytest.mark.parametrize(
    "file", [p.name for p in sorted(CLASS.iterdir()) if not p.name.startswith(("ask", "refuse"))]
)
def test_a_class(file):
    options = {"keep": "latest", "skip_bad": True} if file.startswith("latest") else {}
    assert read_entries(CLASS / file, **options)[:2] == (FIELD, NAMES)


@pytest.mark.parametrize(
    ("heading", "signs"),
    [
        ("{m}{t}", ENGLISH),
        ("after_{m}_vs_{t}", ENGLISH),
        ("Rock Paper Scissors [{me} v {them}]", ENGLISH),
        ("What do you play if your opponent played {them} and you played {me}?", ENGLISH),
        ("You played {me}, they played {them}. What do you play?", ENGLISH),
        ("Your move [{them} (opponent) vs {me} (you)]", ENGLISH),
        ("Their {them} against my {me}", ENGLISH),
        ("Opponent's {t}, my {m}", ENGLISH),
        ("Them v me: {t}v{m}", ENGLISH),
        ("Opponent/me [{them}/{me}]", ENGLISH),
        ("Your move after {them} by them, {me} by you", ENGLISH),
        ("{me} for me and {them} for them", ENGLISH),
        ("Gegner {them}, ich {me}", ("Stein", "Papier", "Schere")),
        ("L’adversaire joue {them}, j’ai joué {me}", ("pierre", "feuille", "ciseaux")),
        ("Moi : {me} / Adversaire : {them}", ("pierre", "papier", "ciseaux")),
        ("Mi rival sacó {them} y yo {me}", ("piedra", "papel", "tijera")),
        ("Yo {me}, oponente {them}", ("piedra", "papel", "tijeras")),
    ],
)
def test_headings_place_the_moves(heading, signs):
    assert read_entries(grid(heading, signs))[:2] == (FIELD, NAMES)


@pytest.mark.parametrize("heading", ["Move {i}", "Q{i}", "{i}", "Reply [{i}]", "Zug {i}", ""])
def test_numbered_headings_stay_left_to_right(heading):
    assert read_entries(grid(heading, order=range(9)))[:2] == (FIELD, NAMES)


@pytest.mark.parametrize(
    "text",
    [
        (CLASS / "ask-grid-by-outcome.csv").read_text(encoding="utf-8"),
        grid("{i}. Avversario {them}, io {me}"),
        grid("After {them} beaten by {me}"),
        grid("I lost to {them} with {me}"),
        grid("Opponent first: {t}v{m}"),
        grid("Move {i}", opening="Move 10"),
        grid("Your opponent first: {t}v{m}"),
        grid("Dopo {me}-{them}").replace("rock", "sasso").replace("paper", "carta"),
        rows("{n},{g}", "Name,Open,After a win,After a tie,After a loss\n")
        .replace(" R", ",R")
        .replace(" P", ",P")
        .replace(" S", ",S"),
    ],
    ids=lambda text: text[10:50],
)
def test_headings_that_cannot_be_placed_get_a_question(text):
    (question,) = problems(text, skip_bad=True)
    assert question.startswith("which situation is column")


def test_the_question_offers_the_likeliest_columns():
    text = (CLASS / "ask-grid-by-outcome.csv").read_text(encoding="utf-8")
    with pytest.raises(Question) as asked:
        read_entries(text)
    (columns,) = asked.value.candidates
    assert read_entries(text, reading=Reading(columns=columns))[:2] == (FIELD, NAMES)


def test_a_reading_answers_the_question():
    replies = ["RvR", "PvP", "SvS", "RvS", "PvR", "SvP", "RvP", "PvS", "SvR"]
    reading = Reading(columns=["time", "name", "opening", *replies])
    entries = read_entries(CLASS / "ask-grid-by-outcome.csv", reading=reading)
    assert entries[:2] == (FIELD, NAMES)
    assert entries.reading == (1, tuple(reading.columns))


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("name,tactic", '"tactic" is no part'),
        ("name,-", "choose the column that holds the strategy"),
        ("name,opening", "RvR has none"),
        ("name,strategy,time", "the table has 2"),
    ],
)
def test_a_reading_that_does_not_fit(columns, message):
    assert message in problems(rows("{n},{s}"), reading=Reading(columns=columns))[0]


def test_two_columns_of_strategies_get_a_question():
    text = f"Name,Monday,Friday\nOtter,{A},{B}\nHeron,{B},{C}\n"
    assert "both hold strategies" in problems(text)[0]
    assert read_entries(text, strategy_column="friday").strategies == [B, C]


@pytest.mark.parametrize(
    "first",
    [
        *("Otter:", "Otter", "Otter: Withdrawn", "Otter: not in class today", "Class Clowns:"),
        *("Otter: R RPS RPS RPS my copycat", "Team 1: entry withdrawn", "Otter - absent"),
        *("Otter: forgot my strategy", "Sea Otter", "Otter: see the list", "Otter: 7", "Team D:"),
        *("RPS Kings:", "Contest Kings:", "Rock Paper Scissors Kings:", "Spring Cup: later"),
        *("Ana Maria de la Cruz", "Otter 2026", "Otter\n", "Table 3:", "🦦:"),
        *("Otter (class 8b):", "Otter, Class 8b:", "otter@year8.example"),
    ],
)
@pytest.mark.parametrize("mark", [": ", ",", "\t"])
def test_what_could_be_a_pupil_is_an_error(first, mark):
    text = f"{first.replace(': ', mark).replace(':', mark)}\nHeron{mark}{B}\nLynx{mark}{C}"
    (problem,) = problems(text)
    assert problem.startswith("line 1: ")
    assert read_entries(text, reading=Reading(header=1)).strategies == [B, C]
    assert read_entries(text, skip_bad=True).left_out[0].line == 1


@pytest.mark.parametrize(
    "title",
    ["Class 8b", "Entries for Monday:", "Tournament - spring", "Rock, paper, scissors with Ms Lee"],
)
@pytest.mark.parametrize("pattern", ["{s}", "{n}: {s}", "{n};{s}"])
def test_a_title_says_that_it_is_one(title, pattern):
    assert read_entries(rows(pattern, title + "\n")).strategies == FIELD


def test_words_in_place_of_a_bare_strategy_are_no_title():
    assert problems(f"copy the opponent\n{B}\n{C}")[0].startswith("line 1: ")


def test_words_above_data_are_a_header_in_any_language():
    text = rows("2026-11-02 9:1{i},{n},{s}", "Aikaleima,Kuka,Siirrot\n")
    assert read_entries(text)[:2] == (FIELD, NAMES)


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("Timestamp,Username,Who are you?,Strategy", "11/2/2026 9:1{i}:00,x{i}@a.example,{n},{s}"),
        ("Respondent ID,Name,Strategy\n,Open-Ended Response,Open-Ended Response", "1{i},{n},{s}"),
        ("Student email,Alias,Class,Strategy", "x{i}@a.example,{n},8b,{s}"),
        (
            "ID,Start time,Completion time,Email,Name,Nickname,Points - Nickname,Ten letters",
            "{i},7/2/26 11:00:22,7/2/26 11:01:24,anonymous,anonymous,{n},,{s}",
        ),
        (
            "StartDate,Q1,Q2\nStart Date,Your name,Your strategy\n" + '"{""ImportId"":1}",b,c',
            "2026-11-02 09:1{i}:00,{n},{s}",
        ),
    ],
)
def test_the_names_in_a_forms_export(header, pattern):
    assert read_entries(rows(pattern, header + "\n"))[:2] == (FIELD, NAMES)


def test_a_comment_is_never_a_name():
    text = rows("{n}@a.example,{s},fun {i}", "Email,Strategy,Any comments\n")
    assert read_entries(text).names == [f"{name}@a.example" for name in NAMES]


@pytest.mark.parametrize(
    "pattern",
    [
        "11/2/26, 9:1{i}\u202fAM - {n}: {s}",
        "[09:1{i}, 02/11/2026] {n}: {s}",
        "[02.11.26, 09:1{i}:07] ~ {n}: {s}",
        "[09:1{i}] <{n}> {s}",
        "09:1{i}:07 From {n} to Everyone: {s}",
        "09:1{i}:07\t From  {n} : {s}",
        "00:1{i}:07\t{n}:\t{s}",
        "2026-11-02 09:1{i}:07 Von {n} an Alle:\n\tmy entry: {s}",
        "{n} — Today at 9:1{i} AM\n{s}",
        "{n}, [02.11.2026 09:1{i}]\n{g}\n",
        "[11/2 9:1{i} AM] {n}\n{s}",
        "{n}\n9:1{i} AM\n{s}",
        "00:01:0{i}.345,00:01:0{i}.845\n{n}: {s}\n",
        "{n} (09:1{i}): {s}",
        "{n}:\n{s}",
        "[Mo. 9.1{i} Uhr] {n}: {s}",
        "{n}, Mon 9:1{i} AM\n{s}",
        "{n} to Everyone (9:1{i} AM)\n{s}",
        "November 2, 2026     9:1{i} AM     from {n} to everyone: {s}",
        "2026年11月2日 09:1{i} {n}: {s}",
    ],
)
def test_a_chats_timestamps_stay_out_of_names(pattern):
    assert read_entries(rows(pattern))[:2] == (FIELD, NAMES)


@pytest.mark.parametrize(
    "pattern",
    [
        LINK,
        f"[09:1{{i}}] Pupil {{i}}: here is mine, {LINK}.\n[09:1{{i}}] Teacher: thanks!",
        f"From: p{{i}}@a.example\nSubject: Hi, my name is {{n}}\n\nSee <{LINK}>\n\n> {SITE}",
        f'<a href="{LINK.replace("&", "&amp;")}">{SITE}#/tournament?entry=…</a>',
        f"[{LINK}]({LINK})",
        f"{{i}},{LINK},done",
        f'{{{{"text": "{LINK}"}}}}'.replace("/", "\\/").replace("&", "\\u0026"),
        f"{SITE}#/tournament?name={{n}}&contest=8b&entry={{s}}",
        f"{SITE}#/tournament?entry=3D{{s}}&na=\nme=3D{{n}}",
        "https://filter.example/?url=" + quote(LINK, safe="{}") + "&data=05",
        f"{LINK}\n> {LINK}",
        f'"Hello\\n{LINK}\\nThanks"',
        f"«{LINK}»",
        f"<p>{LINK}&nbsp;</p>",
        f"My letters are {{s}}\n{LINK}",
    ],
)
def test_hand_ins_are_picked_out_of_any_text(pattern):
    invitation = f"Enter at {SITE}#/tournament?join=8b\n"
    assert read_entries(rows(pattern, invitation))[:2] == (FIELD, NAMES)


def test_links_and_letters_can_be_mixed():
    packed = urlsafe_b64encode(compress(f"entries={C},{C}&build={B}".encode())).decode()
    text = f"{LINK.format(n='Otter', s=A)}\nHeron: {SITE}#/tournament?z={packed}\nLynx: {C}"
    assert read_entries(text)[:2] == (FIELD, NAMES)
    assert problems(f"{text}\nmaybe {'p' * 10} is better\nVole: rpsrpsrp")[1].startswith("line 5")


def test_links_in_a_forms_export_keep_its_addresses_and_times():
    text = rows(f"2026-11-02 9:1{{i}},p{{i}}@a.example,{LINK}", "Timestamp,Email,Your link\n")
    text += f"2026-11-02 9:00,p1@a.example,{LINK.format(n='Otter', s=C)}\n"
    assert read_entries(text, keep="latest")[:2] == (FIELD, NAMES)
    assert problems(text + "2026-11-02 9:20,p4@a.example,\n") == ["line 6: no strategy (p4)"]


@pytest.mark.parametrize("query", [f"entry={B}&name=", f"contest=8b&name=H%C3%A9ron&entry={B[:9]}"])
def test_a_link_that_is_cut_anywhere_names_its_line(query):
    whole = f"{SITE}#/tournament?{query}"
    for end in range(len(SITE) + 1, len(whole) + 1):
        text = rows(f"Pupil {{i}}: {LINK}").replace(LINK.format(n="Heron", s=B), whole[:end])
        (problem,) = problems(text)
        assert problem.startswith("line 2: "), whole[:end]
        assert "cut off" in problem


def test_a_results_link_is_not_an_entry():
    assert "whole contest" in problems(f"Otter: {SITE}#/tournament?entries={A},{B}")[0]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("2026/11/02 9:10:00 AM GMT+1", "2026/11/02 1:05:00 PM GMT+1"),
        ("2026-11-02T10:00:00+02:00", "2026-11-02T09:30:00Z"),
        ("11/2/2026 9:59:00", "11/2/2026 10:00:00"),
        ("30/11/2026 09:10", "01/12/2026 09:10"),
        ("11/30/26 12:10 AM", "11/30/26 1:10 AM"),
        ("02.11.2026 09:10", "01.12.2026 09:10"),
        ("30 November 2026  1:39 PM", "1 December 2026  9:00 AM"),
        ("Montag, 30. März 2026, 09:10", "Freitag, 1. Mai 2026, 09:10"),
        ("46328.38", "46328.4"),
    ],
)
def test_the_latest_is_by_timestamp_and_by_address(earlier, later):
    table = [
        ["Timestamp", "Email", "Name", "Strategy"],
        [later, "O@a.example", "Otter", A],
        [earlier, "o@a.example", "otter", C],
        [earlier, "other@a.example", "Otter", B],
    ]
    entries = read_entries(as_csv(table), keep="latest")
    assert entries.strategies == [A, B]
    assert entries.left_out == ((3, "otter", "replaced by the entry on line 2"),)


def test_a_link_quoted_in_a_reply_is_not_the_latest():
    new, old = (LINK.format(n="Otter", s=letters) for letters in (A, B))
    reply = f"Use this one: {new}\n\nOn 2 Nov 2026, at 09:10, Otter wrote:\n> {old}"
    assert read_entries(reply, keep="latest").strategies == [A]


def test_dates_that_can_be_read_two_ways_are_not_guessed():
    text = f"Date,Name,Strategy\n02/11/2026,Otter,{A}\n01/12/2026,Otter,{B}\n"
    assert "the day or the month" in problems(text, keep="latest")[0]
    assert read_entries(text + f"13/11/2026,Lynx,{C}", keep="latest").strategies == [B, C]


def test_without_a_time_the_teacher_picks_the_latest():
    text = f"Otter: rps\nLynx: {C}\notter : {A}\nLynx: {B}"
    assert "lines 2, 4 counts" in problems(text, keep="latest", skip_bad=True)[0]
    assert read_entries(text, keep="latest", leave_out=[1, 4]).strategies == [C, A]
    assert read_entries(text, keep="latest", leave_out=[1], confirm=[2]).strategies == [C, A, B]
    late = f"LYNX: {A}\nOtter: {B}"
    assert read_entries(text, keep="latest", late=late).strategies == [A, B]


def test_totals_and_unfinished_attempts_are_easy_to_leave_out():
    text = rows(
        '{n},K,{n}@a.example,Finished,"2 November 2026  9:1{i} AM",{s},' + A,
        "First name,Last name,Email address,State,Completed,Response 1,Right answer 1\n",
    )
    text += f"Vole,K,v@a.example,In progress,-,{A},{A}\n,Overall average,,,,,\n"
    assert problems(text) == ["line 6: no strategy (Overall average)"]
    assert '"In progress", and plays' in read_entries(text, leave_out=[6]).notes[-1]
    entries = read_entries(text, skip_bad=True)
    assert entries[:2] == (FIELD, [f"{name} K" for name in NAMES])
    assert [each.line for each in entries.left_out] == [5, 6]


def test_a_workbooks_formulas_and_escapes():
    table = [["Name", "Strategy"], ["Otter_x000D_", A + "_x000D_"], ["Heron", B], ["Lynx", C]]
    assert read_entries(workbook(Sheet=table))[:2] == (FIELD, NAMES)
    (problem,) = problems(workbook(Sheet=[*table, [None, "=B2"]]))
    assert problem.startswith('line 5: "=B2" is not a strategy')
    assert read_entries(as_csv(table))[:2] == (FIELD, NAMES)


@pytest.mark.parametrize("first", [["=Entries!A1"], ["=Names!A1"] * 2, ["Otter", "=Strategy"]])
def test_a_first_row_of_formulas_is_no_title(first):
    (problem,) = problems(workbook(Sheet=[first, ["Heron", B], ["Lynx", C]]))
    assert problem.startswith("line 1: ")


def test_a_bad_row_below_the_header_is_no_second_header():
    text = rows("2026-11-02,{n},{s}", "Timestamp,Name,Strategy\nlate,Student,ill\n")
    assert problems(text)[0].startswith("line 2: ")


@pytest.mark.parametrize(
    "pattern", ["{n},{s}" + ",x" * 500, "x," * 500 + "{n},{s}", "{n},{s},{s}" + "," * 499]
)
@pytest.mark.parametrize("count", [1, 3])
def test_more_than_500_columns(pattern, count):
    text = "\n".join(rows(pattern).split("\n")[:count])
    assert "more than 500 columns" in problems(text)[0]


def test_paths_and_open_files():
    file = CLASS / "email-beside-name.csv"
    with file.open("rb") as binary, file.open(encoding="utf-8") as text:
        for source in (file, str(file), binary, text):
            assert read_entries(source)[:2] == (FIELD, NAMES)
    assert "cannot read" in problems(CLASS / "missing.csv")[0]
