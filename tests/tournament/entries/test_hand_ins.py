"""Hand-in codes, and the questions about typed lists, forms and older links."""

from base64 import urlsafe_b64encode
from email.message import EmailMessage
from pathlib import Path
from urllib.parse import quote

import pytest

from parlour import InputError
from parlour.errors import Question
from parlour.tournament import Game, Reading, hand_in, read_entries, score
from tests.tournament.entries.test_entries import FIELD, NAMES, A, B, C, problems, rows, workbook
from tests.tournament.entries.test_reading import LINK, grid

CASES = Path(__file__).parents[1] / "cases" / "hand-ins"
PAGE = "https://school.example/parlour/#/tournament?h="
OTTER, HERON, LYNX = CODES = [
    hand_in(strategy, name, contest="8b", time=1_800_000_000)
    for strategy, name in zip(FIELD, NAMES, strict=True)
]
DILEMMA = ["ccdcd", "1 11/13 1/2 7/26 0", "c01c02d02"]


def asked(source, **options):
    with pytest.raises(Question) as caught:
        read_entries(source, **options)
    return caught.value


def test_a_code_that_was_handed_out_keeps_its_meaning():
    code = "hand1n7xhjd7aqvewmtkemfhunmcaaojzha43sobzxe4dtbjhxi5dfoifdqyq0k"
    assert code == OTTER
    assert read_entries(code)[:2] == ([A], ["Otter"])
    assert code.isalnum()
    assert A not in code


@pytest.mark.parametrize(
    "dress",
    [
        lambda code: code.upper(),
        lambda code: f"Here is mine:{code}thanks",
        lambda code: f"https://f.example/?u={quote(quote(PAGE + code, safe=''), safe='')}&d=1",
        lambda code: f"https://f.example/v3/__{PAGE.replace('#', '*')}{code}__;Iw!!Ab$",
        lambda code: (
            f"https://f.example/v2/url?u=https-3A__a.example_-23_tournament-3Fh-3D{code}&d=D"
        ),
        lambda code: (
            f"https://f.example?u={urlsafe_b64encode((PAGE + code).encode()).decode()}&i=2"
        ),
        lambda code: f'<a href="{PAGE}{code}">{PAGE}{code[:20]}…</a>',
        lambda code: f'<a href="{PAGE}{code}" rel="x">{PAGE}{code[:8]}...</a>',
        lambda code: f"<{PAGE}{code}|{PAGE}{code[:6]}…>",
        lambda code: f'{{"text": "{PAGE}{code}\\n"}}'.replace("/", "\\/"),
        lambda code: f"{PAGE}{code[:30]}<wbr>{code[30:]}",
        lambda code: f"{PAGE}3D{code[:9]}=\n{code[9:]}",
    ],
)
def test_a_code_is_found_however_its_link_was_rewritten(dress):
    assert read_entries("\n".join(map(dress, CODES)))[:2] == (FIELD, NAMES)


@pytest.mark.parametrize("fold", ["\n", "\r\n> > ", "=\n"])
def test_a_link_may_be_wrapped_anywhere(fold):
    link = PAGE + HERON
    for at in range(1, len(link)):
        text = f"{OTTER}\nSee {link[:at]}{fold}{link[at:]}\nthanks\n{LYNX}"
        assert read_entries(text)[:2] == (FIELD, NAMES), at


@pytest.mark.parametrize("page", [PAGE, ""])
def test_any_slip_in_a_code_is_an_error_with_its_line(page):
    slips = [
        HERON[:at] + other + HERON[at + 1 :] for at in range(len(HERON)) for other in ("", "q")
    ]
    cuts = [HERON[:at] for at in range(0 if page else 6, len(HERON))]
    for damaged in {*slips, *cuts} - {HERON}:
        problem, *_ = problems(f"{OTTER}\n{page}{damaged}\n{page}{LYNX}")
        assert problem.startswith("line 2: ")
        assert "cut off" in problem, damaged


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
def test_saved_mail(encoding):
    def saved(code):
        mail = EmailMessage()
        mail["From"], mail["Subject"] = "Zoë <z@a.example>", "Für Sie"
        mail.set_content(f"Grüße\n{PAGE}{code}\n", cte=encoding)
        mail.add_alternative(f'<p><a href="{PAGE}{code}">mine</a></p>', "html", cte=encoding)
        mail.add_attachment(bytes(range(256)), "image", "png")
        return mail.as_bytes(unixfrom=True)

    assert read_entries(b"\n".join(map(saved, CODES)))[:2] == (FIELD, NAMES)
    assert "cut off" in problems(saved(OTTER[:-9]).partition(b"\n")[2])[0]


def test_a_code_in_an_attached_file_of_any_type():
    mail = EmailMessage()
    mail.set_content(OTTER)
    mail.add_attachment(HERON.encode(), "application", "octet-stream", filename="mine.txt")
    assert read_entries(mail.as_bytes()).names == NAMES[:2]


def test_words_above_times_are_a_header_in_any_language():
    body = (f"2026. 11. 3 오후 1:0{n}:00,{NAMES[n]},{FIELD[n]}\n" for n in range(3))
    assert read_entries("타임스탬프,학생,답\n" + "".join(body))[:2] == (FIELD, NAMES)


def test_the_later_code_counts_wherever_it_stands_and_whatever_its_name():
    old, new = (hand_in(s, n, pupil="x", time=t) for s, n, t in ((C, "Otto", 1), (A, "Otter", 2)))
    namesake = hand_in(B, "Otter", pupil="y")
    for text, late in (
        (f"{new}\n{old}", namesake),
        (old, f"{new}\n{namesake}"),
        (new, f"{namesake}\n{old}"),
    ):
        entries = read_entries(text, late=late)
        assert entries[:2] == ([A, B], ["Otter", "Otter"])
        assert entries.left_out[0].name == "Otto"
        assert entries.left_out[0].why.startswith("replaced by")
    assert "same moment" in str(asked(f"{new}\n{hand_in(B, 'Otter', pupil='x', time=2)}"))


def test_another_contest_is_a_question():
    text = "\n".join([*CODES, hand_in(A, "Stoat", contest="7c")])
    question = asked(text, keep="all", skip_bad=True)
    assert (question.about, question.candidates, question.line) == ("contest", ("8b", "7c"), 4)
    assert read_entries(text, contest="8B").names == NAMES
    assert read_entries(text, contest=["8b", "7c"]).names == [*NAMES, "Stoat"]


def test_a_mistyped_row_in_a_list_of_codes_is_not_chatter():
    assert problems(f"{OTTER}\n{HERON}\nLynx: {C[1:]}") == [
        "line 3: 9 letters, a strategy has 10 (Lynx)"
    ]


def test_letters_that_do_not_count_off_the_columns_are_a_question():
    body = "\nAda,1,1,1,0,0\nBo,1,0.9,0,1,0"
    assert asked(f"Name,First move,T,R,P,S{body}", game="dilemma").about == "columns"
    counted = f"Name,First move,Reply a,Reply b,Reply c,Reply d{body}"
    assert read_entries(counted, game="dilemma").strategies[0] == "cccdd"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Dvořák", "cp1250"), ("Yiğit", "cp1254"), ("Νίκος", "cp1253"), ("李明", "gbk")],
)
def test_a_name_that_two_encodings_spell_is_a_question(name, encoding):
    assert asked(f"{name}: {A}\nBo: {B}".encode(encoding)).about == "encoding"


def test_chatter_beside_codes_blocks_only_with_a_whole_strategy():
    chat = "".join(f"[9:01] Somebody: {PAGE}{code}\n" for code in CODES)
    talk = f"[9:02] Vole: rps!\nrrpsrpsrp or so\nTeacher: {PAGE[:-3]}\n{PAGE[:-2]}join=8b\n"
    assert read_entries(chat + talk).names == NAMES
    for said in (A, f"is {A} any good?", "R RPS RPS RPS", "✊✊✋✌✊✋✌✊✋✌"):
        assert asked(f"{chat}[9:02] Vole: {said}").line == 4
        assert read_entries(f"{chat}[9:02] Vole: {said}", confirm=[4]).strategies[3] == A
    assert read_entries(f"{OTTER}\nHeron: {B}\n{LYNX}")[:2] == (FIELD, NAMES)


def test_codes_in_a_forms_column():
    text = f"Name,Your strategy\nx,{PAGE}{OTTER}\nHeron,{B}\nLynx,{C}\n"
    assert read_entries(text)[:2] == (FIELD, NAMES)
    sheet = [["Who", "Text"], ["Badger", "hello"], *(["x", PAGE + code] for code in CODES)]
    assert read_entries(workbook(Chat=sheet))[:2] == (FIELD, NAMES)


@pytest.mark.parametrize(
    "pattern",
    [
        "3/11/26, 9:1{i} π.μ. - {n}: Strategy: {s}",
        "3/11/26, 9:1{i} - Mum of {i}: {n}: {s}",
        "[3/11/26, 9:1{i}:00] \u202a+44 7700 90000{i}\u202c: {n} {s}",
        "2026/11/3 下午1:1{i} - {n}: here is mine {s}",
    ],
)
def test_the_name_is_the_one_nearest_to_the_strategy(pattern):
    assert read_entries(rows(pattern))[:2] == (FIELD, NAMES)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("rps", "Otter"), {}, "3 letters"),
        ((A, "+44 7700 900001"), {}, "needs a name"),
        ((A, "x" * 61), {}, "60 characters"),
        ((A, "Otter"), {"time": float("nan")}, "seconds since 1970"),
    ],
)
def test_what_cannot_be_handed_in(arguments, options, message):
    with pytest.raises(InputError, match=message):
        hand_in(*arguments, **options)


@pytest.mark.parametrize("file", sorted(CASES.iterdir()), ids=lambda file: file.name)
def test_awkward_files_give_the_right_standings_or_ask(file):
    options = {"keep": "latest"} if "latest-" in file.name else {}
    if file.name.startswith("ask-"):
        assert problems(file, **options)
    else:
        entries = read_entries(file, **options)
        assert score(entries.strategies) == [30, 25, 13, 16]
        assert all(map(str.isalpha, entries.names))


@pytest.mark.parametrize(
    ("heading", "first", "second", "pupils"),
    [
        ("Class", "8a", "8b", 2),
        ("Student ID", "21", "22", 2),
        ("Surname", "Reed", "Marsh", 2),
        ("E-mail", "a@x.example", "b@x.example", 2),
        ("Comments", "fun", "hard", 1),
        ("Score", "1", "2", 1),
        ("班級", "801", "802", None),
    ],
)
def test_rows_are_one_pupil_only_if_all_that_identifies_them_agrees(heading, first, second, pupils):
    text = f"Time,Name,{heading},Strategy\n9:10,Otter,{first},{A}\n9:20,Otter,{second},{B}\n"
    if pupils:
        assert read_entries(text, keep="latest").strategies == [A, B][-pupils:]
    else:
        assert "two pupils" in str(asked(text, keep="latest"))


@pytest.mark.parametrize(
    "heading", ["Tegenstander-ik: {t}v{m}", "Sinä {them} v {me}", "{them}, your pal {me}"]
)
def test_a_heading_with_an_unknown_word_for_a_player_is_not_placed(heading):
    assert asked(grid(heading)).about == "columns"


@pytest.mark.parametrize(
    "name", ["+44 7700 900001", "(555) 010-0199", "0170/1234567", "~+49 170 1234567", "5550100199"]
)
@pytest.mark.parametrize("pattern", ["[9:10] {0}: {1}", "{0},{1}", "Otter {0}: {1}"])
def test_no_phone_number_is_a_name(name, pattern):
    text = pattern.format(name, A) + "\n" + pattern.format("Heron", B)
    assert read_entries(text).names[0] == ("Otter" if "Otter" in pattern else "")


def test_two_columns_of_names_are_a_question_whose_answers_work():
    file = CASES / "ask-real-name-and-alias.csv"
    answers = (Reading(columns=columns) for columns in asked(file).candidates)
    assert [read_entries(file, reading=r).names[0] for r in answers] == ["Real Otter Reed", "Otter"]


@pytest.mark.parametrize(
    "text",
    [
        rows(LINK) + "https://f.example/s/Ab1?domain=school.example",
        rows("[9:10] {n}: {s}") + f"[9:11] Badger: why not try {'p' * 10}",
        rows("{n}: {s}").replace(A, PAGE + OTTER) + "Vole: later",
        rows("{n}: {s}") + f"# Vole: {'p' * 10}",
        rows("{n},{s},", "Name,Strategy,Comment\n").replace(",\nLynx", f",no use {'p' * 10}\nLynx"),
        rows(LINK) + "https://f.example/?u=" + quote(quote(LINK.format(n="V", s=A), safe="")),
    ],
)
def test_what_holds_a_strategy_and_was_not_read_is_an_error(text):
    (problem,) = problems(text)
    assert problem.startswith(("line 3", "line 4"))


@pytest.mark.parametrize(
    "text",
    [
        "Otter: ccdcd\nHeron: 1 11/13 1/2 7/26 0\nLynx: c01c02d02",
        "Otter C CD CD\nHeron 1, 11/13, 0.5, 7/26, 0\nLynx c01 c02 d02",
        "[9:10] Otter: 1 1 0 1 0\n[9:11] Heron: 100% 11/13 50% 7/26 0\n[9:12] Lynx: c01c02d02",
        'Name,Strategy\nOtter,ccdcd\nHeron,"1, 11/13, 1/2, 7/26, 0"\nLynx,c01c02d02',
        "Name;Taktik\nOtter;ccdcd\nHeron;1 11/13 0,5 7/26 0\nLynx;C01 C02 D02",
        '{"Otter": "ccdcd", "Heron": [1, "11/13", 0.5, "7/26", 0], "Lynx": "c01c02d02"}',
        "\n".join(hand_in(s, n, game="dilemma") for s, n in zip(DILEMMA, NAMES, strict=True)),
    ],
)
def test_every_spelling_of_another_game(text):
    assert read_entries(text, game="dilemma")[:2] == (DILEMMA, NAMES)


@pytest.mark.parametrize(
    "headings",
    [
        "First move,After CvC,After DvC,After CvD,After DvD",
        "p0,p(CC),p(DC),p(CD),p(DD)",
        "Start,Both cooperated,They cooperated and I defected,"
        "I cooperated and they defected,Both defected",
        "Opening,Cooperate after CC,Cooperate after DC,Cooperate after CD,Cooperate after DD",
    ],
)
def test_a_column_for_each_situation_of_another_game(headings):
    text = f"Name,{headings}\nOtter,Cooperate,C,cooperate,Defect,D\nHeron,1,11/13,7/26,0.5,0\n"
    assert read_entries(text, game="dilemma")[:2] == (DILEMMA[:2], NAMES[:2])
    (problem,) = problems(f"{text}Lynx,1,1,1.5,0,0", game="dilemma")
    assert problem.startswith("line 4: column 4")
    assert problem.endswith("(Lynx)")


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (A, "for rock-paper-scissors"),
        (hand_in("hhdhd", "Vole", game="hawk-dove", time=1_790_000_000), "for hawk-dove"),
        ("1 1.2 0 1 0", "chance 2"),
        ("c01d05", "state 1 leads to state 5"),
    ],
)
@pytest.mark.parametrize("pattern", ["Vole: {}\nOtter: ccdcd", "Vole,{}\nOtter,ccdcd"])
def test_a_bad_strategy_names_its_pupil_and_the_cause(written, cause, pattern):
    (problem,) = problems(pattern.format(written), game="dilemma")
    assert problem.startswith("line 1: ")
    assert cause in problem
    assert problem.endswith("(Vole)")


def test_a_code_knows_its_table_of_payoffs():
    hunt, other = (Game(["stag", "hare"], [[4, 0], [3, n]]) for n in (2, 3))
    text = f"{hand_in('sshsh', 'Otter', game=hunt)}\nHeron: stag stag hare hare hare"
    assert read_entries(text, game=hunt).strategies == ["sshsh", "sshhh"]
    question = asked(text, game=other)
    assert "Otter" in question.message
    assert read_entries(text, game=other, contest=question.candidates).names == NAMES[:2]
