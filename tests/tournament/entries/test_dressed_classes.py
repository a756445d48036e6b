"""A class with known entries, dressed at random: the right standings, or else a question."""

import csv
import io
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from random import Random
from textwrap import fill
from typing import NamedTuple
from urllib.parse import quote

import pytest

from parlour import InputError
from parlour.tournament import GAMES, hand_in, read_entries

SEEDS = range(60)
PAGE = "https://school.example/parlour/#/tournament?"
NAMES = ["Otter", "Sea Heron", "Cáo", "Cào", "Λύγκας", "水獺", "O'Vole", "Team 4", "Stoat-Mole"]
TALK = [
    "is this the right chat?",
    "rps is fun",
    "thanks!",
    "see https://a.example/x?id=12",
    "10/10",
]
CLOCKS = [
    lambda t: f"{t:%Y-%m-%d %H:%M:%S}",
    lambda t: f"{t:%d.%m.%y, %H:%M}",
    lambda t: f"{t.month}/{t.day}/{t:%Y %I:%M %p}",
    lambda t: f"{t:%d/%m/%y %H.%M}",
    lambda t: f"{t:%A, %d %B %Y, %I:%M %p}",
]
FOREIGN_CLOCKS = [
    lambda t: f"{t:%Y/%m/%d} {'上午' if t.hour < 12 else '下午'} {t:%I:%M:%S}",
    lambda t: f"{t:%d/%m/%Y, %I:%M} {'π.μ.' if t.hour < 12 else 'μ.μ.'}",
    lambda t: f"{t:%Y. %m. %d} {'오전' if t.hour < 12 else '오후'} {t:%I:%M}",
]
FILTERS = [
    str,
    lambda link: f"https://f.example/?url={quote(link, safe='')}&data=05%7C0",
    lambda link: f"https://f.example/v3/__{link.replace('#', '*')}__;Iw!!Ab$",
]


class Sent(NamedTuple):
    pupil: int
    name: str
    strategy: str
    time: datetime


def strategy_of(game, random):
    moves = GAMES[game].moves
    spelling = random.choice(["letters", "letters", "states", "chances"][: 3 + (len(moves) == 2)])
    if spelling == "chances":
        return " ".join(["1/3", *random.choices(["0", "1", "0.9", "7/26"], k=4)])
    if spelling == "letters" or game == "rps":
        return "".join(random.choices(moves, k=1 + len(moves) ** 2))
    return "".join(
        random.choice(moves) + "".join(random.choices("012", k=len(moves))) for _ in "012"
    )


def a_class(random, game, *, is_awkward):
    """What was sent, in order of time, and each pupil's last name and strategy."""
    names = random.sample(NAMES, random.randint(3, 7))
    names += random.choices(names, k=random.randint(0, 2) * is_awkward)
    turns = [
        *range(len(names)),
        *random.choices(range(len(names)), k=random.randint(0, 3) * is_awkward),
    ]
    random.shuffle(turns)
    start = datetime(2026, 11, 23, 10, 30, tzinfo=UTC)
    sent = [
        Sent(pupil, names[pupil], strategy_of(game, random), start + timedelta(minutes=37 * turn))
        for turn, pupil in enumerate(turns)
    ]
    return sent, sorted({each.pupil: (each.name, each.strategy) for each in sent}.values())


def as_chat(sent, texts, random, clock, talk):
    line = random.choice(["[{}] {}: {}", "{} - {}: {}"])
    lines = []
    for each, text in zip(sent, texts, strict=True):
        lines.append(line.format(clock(each.time), f"+44 7700 9000{each.pupil:02}", text))
        lines += [line.format(clock(each.time), "Badger", random.choice(TALK))] * talk
    return "\n".join(lines)


def as_thread(sent, texts, random, clock, talk):
    mails = []
    first, second, width = (
        *random.choices(FILTERS, [4, 1, 1], k=2),
        random.choice([60, 76, 999, 999]),
    )
    for each, text in zip(sent, texts, strict=True):
        body = first(second(text)) if "//" in text else text
        mark = random.choice(["", "", "> "]) if "?h=" in text else ""
        body = fill(body, width, initial_indent=mark, subsequent_indent=mark)
        head = f"From: p{each.pupil}@a.example\nSent: {clock(each.time)}\nSubject: cup\n"
        mails.append(f"{head}\n{random.choice(TALK) * talk}\n{body}\n")
    return "\n".join(random.choice([mails, mails[::-1]]))


def as_mailbox(sent, texts, random, clock, talk):
    mails = []
    for each, text in zip(sent, texts, strict=True):
        mail = EmailMessage()
        mail["From"], mail["Date"] = f"p{each.pupil}@a.example", each.time
        mail.set_content(
            f"{random.choice(TALK) * talk}\n{text}",
            cte=random.choice(["base64", "quoted-printable"]),
        )
        mails.append(mail.as_string(unixfrom=True))
    return "\n".join(random.sample(mails, len(mails)))


def as_form(sent, texts, random, clock, talk):
    heading, identity = random.choice(
        [("Email Address", "p{}@a.example"), ("Student ID", "70{}"), ("Class", "8{}")]
        + [("學號", "70{}")] * (clock in FOREIGN_CLOCKS)
    )
    table = [
        [clock(each.time), identity.format(each.pupil), each.name, text, random.choice(TALK) * talk]
        for each, text in zip(sent, texts, strict=True)
    ]
    header = ["Timestamp", heading, "Your name", "Your strategy", "Any comments?"]
    writer = csv.writer(out := io.StringIO(), delimiter=random.choice(",;\t"))
    writer.writerows([header, *random.choice([table, random.sample(table, len(table))])])
    return out.getvalue()


def standings(text, **options):
    strategies, names, _ = read_entries(text, **options)
    return sorted(zip(names, strategies, strict=True))


@pytest.mark.parametrize("dress", [as_chat, as_thread, as_mailbox, as_form])
def test_codes_give_the_right_standings(dress):
    for seed in SEEDS:
        game = (random := Random(seed)).choice(list(GAMES))
        sent, expected = a_class(random, game, is_awkward=True)
        codes = (
            hand_in(s, name, contest="Cup", pupil=str(pupil), time=time.timestamp(), game=game)
            for pupil, name, s, time in sent
        )
        links = [f"{PAGE}h={code}" for code in codes]
        text = dress(sent, links, random, random.choice(CLOCKS + FOREIGN_CLOCKS), talk=True)
        assert standings(text, game=game) == expected, seed


@pytest.mark.parametrize("dress", [as_chat, as_thread, as_mailbox, as_form])
def test_letters_and_older_links_give_the_right_standings_or_a_question(dress):
    answered = 0
    for seed in SEEDS:
        game = (random := Random(seed)).choice(["rps", *GAMES])
        sent, expected = a_class(random, game, is_awkward=True)
        keep = random.choice([None, "latest", "latest"])
        is_linked = game == "rps" and random.random() < 0.7
        typed = "{1}" if dress is as_form else "{0}: {1}"
        texts = [
            f"{PAGE}name={quote(name)}&entry={s}" if is_linked else typed.format(name, s)
            for _, name, s, _ in sent
        ]
        text = dress(sent, texts, random, random.choice(CLOCKS + FOREIGN_CLOCKS), talk=is_linked)
        try:
            found = standings(text, game=game, keep=keep)
        except InputError:
            continue
        assert found == expected, text
        answered += 1
    assert answered > 0


@pytest.mark.parametrize("dress", [as_chat, as_form])
@pytest.mark.parametrize("is_awkward", [False, True])
def test_ordinary_lists_and_forms_get_no_question(dress, is_awkward):
    for seed in SEEDS:
        game = (random := Random(seed)).choice(list(GAMES))
        sent, expected = a_class(random, game, is_awkward=is_awkward and dress is as_form)
        texts = [s if dress is as_form else f"{name}: {s}" for _, name, s, _ in sent]
        text = dress(sent, texts, random, random.choice(CLOCKS), talk=dress is as_form)
        assert standings(text, game=game, keep="latest" if is_awkward else None) == expected, seed
