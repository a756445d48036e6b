"""What the Tournament page is told."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from parlour import InputError
from parlour._steps import finish
from parlour.bridge.tournament import CALLS
from parlour.tournament import evolve, random_field, read_entries, score, standings

CASES = Path(__file__).parents[1] / "tournament" / "cases"
A, B, C = FIELD = ["rrpsrpsrps", "rpppsprrpr", "ssssssssss"]
PUZZLE = ",".join(FIELD)


def opened(**source):
    return finish(CALLS["open"](**source))


def played(rounds="7", mistakes="0", **source):
    contest = opened(**source)
    return contest, finish(contest.play(rounds, mistakes))


def test_the_example_is_small_and_is_the_puzzles():
    example = CALLS["example"]()
    assert example["answer"]["overview"]["scores"] == "13 17 12"
    assert len(json.dumps(example)) < 20_000


@pytest.mark.parametrize(
    ("entries", "sentence"),
    [
        (PUZZLE, "Entrant 2 wins with 17 points."),
        (f"{A},{A}", "All 2 entrants tie with 7 points each."),
        (f"{B},{A},{B}", "Entrant 1 and Entrant 3 share first place with 16 points each."),
    ],
)
def test_the_sentence(entries, sentence):
    assert played(entries=entries)[1]["sentence"] == sentence


def test_expected_points_show_only_the_digits_that_are_known():
    field = ",".join(["p" * 10, *["r" * 10] * 10])
    assert played("7", "10", entries=field)[1]["scores"].split()[1] == "64.94"
    assert played("1e9", "10", entries=field)[1]["scores"].split()[0] == "17225000000.0"


def test_it_says_when_someone_else_won_more_matches():
    for seed in range(8):
        table = standings(random_field(30, seed))
        upset = max(row.won for row in table) > max(row.won for row in table if row.rank == 1)
        assert bool(played(field="random", size="30", seed=str(seed))[1]["aside"]) == upset


def test_a_link_holds_awkward_names_and_no_other_column():
    names = ['Otter, "the" Great', "a: b", ""]
    records = [{"name": n, "strategy": s, "id": 123} for n, s in zip(names, FIELD, strict=True)]
    link = opened(text=json.dumps(records)).intake()["link"]
    assert link == {"entries": PUZZLE, "names": '"Otter, ""the"" Great",a: b,'}
    assert read_entries(opened(**link).intake()["text"])[:2] == (FIELD, names)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({"entries": PUZZLE[:-1]}, "line 3: 9 letters"),
        ({"entries": PUZZLE, "names": "Otter,Her"}, "3 entries and 2 names"),
        ({"field": "random", "size": "1e9"}, "from 2 to 200,000"),
        ({"field": "some"}, 'must be "all" or "random"'),
        ({"text": A}, "at least 2 entrants"),
        ({"entries": PUZZLE, "mistakes": "101"}, "0% to 100%"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        played(**source)


def test_a_file_with_bad_rows_can_still_be_edited_and_its_link_stays_bad():
    intake = opened(data=(CASES / "refuse-two-bad-rows.csv").read_bytes()).intake()
    assert [column["heading"] for column in intake["reading"]["columns"]] == ["name", "strategy"]
    assert intake["text"].startswith("name,strategy\n")
    assert opened(**intake["link"]).intake()["counts"]["problems"] == 2


@pytest.mark.parametrize(
    "file", sorted(p.name for p in CASES.glob("*.*") if p.name[:5] not in ("refus", "title"))
)
def test_a_late_entry_is_added_to_any_kind_of_list(file):
    before = read_entries(data := (CASES / file).read_bytes())
    link = CALLS["handIn"](entry="R RRR RRR RRR", name="Vole: & co, #1")["late"]
    rows = opened(data=data, late=f"Mole: pppppppppp\n{link}").table()["rows"]
    assert [row["strategy"] for row in rows] == [*FIELD, "p" * 10, "r" * 10]
    assert [row["name"] for row in rows] == [*before.names, "Mole", "Vole: & co, #1"]


@pytest.mark.slow
def test_long_standings_come_in_windows_and_can_be_searched():
    contest, overview = played(field="random", size="3000")
    table = standings(random_field(3000))
    assert overview["scores"].endswith(" …")
    assert finish(contest.export("scores")).split() == [
        b"%d" % n for n in score(random_field(3000))
    ]
    last = finish(contest.rows(2999, "", False))
    assert [row["entry"] for row in last["rows"]] == [row.entry for row in table[last["start"] :]]
    found = finish(contest.rows(0, " RRRRR", False))
    assert found["total"] == sum("rrrrr" in row.strategy for row in table)


def test_rows_mark_twins_and_namesakes_and_rank_among_all():
    contest, _ = played(entries=f"rrrrrrrrrr,rrrrssssss,{B}", names="Otter,Lynx,otter")
    rows = sorted(finish(contest.rows(0, "", True))["rows"], key=lambda row: row["entry"])
    assert [(row["twins"], row["namesake"]) for row in rows] == [(1, True), (1, False), (0, True)]
    assert rows[2]["amongAll"] == 37_252


def test_a_match_and_an_entrant_are_explained():
    contest, _ = played(entries=PUZZLE)
    match = contest.match(1, 2)
    assert match["sentence"] == "Entrant 1 loses to Entrant 2, 5–9."
    assert (match["repeatsAt"], match["repeat"]) == (6, "From here, rounds 2 to 5 repeat")
    assert finish(contest.entrant(1))["defeats"] == [
        {"entry": 2, "name": "Entrant 2", "score": "5–9"}
    ]


@pytest.mark.parametrize("strategy", random_field(4))
def test_a_trial_foretells_the_standings(strategy):
    contest, _ = played(entries=PUZZLE)
    (row,) = (row for row in standings([*FIELD, strategy]) if row.entry == 4)
    assert (
        f"{row.points} points and rank {row.rank} of 4"
        in finish(contest.trial(strategy))["sentence"]
    )


def test_names_stay_text_in_pictures():
    name = "</text><script>&"
    contest, overview = played(entries=PUZZLE, names=f"{name},b,c")
    for kind, view in (
        ("cross", overview["cross"]),
        ("evolution", finish(contest.evolution("20"))),
    ):
        picture = ElementTree.fromstring(contest.picture(kind, view))
        assert name in "".join(picture.itertext())
        assert not picture.findall(".//{*}script")


FORM = (CASES / "class" / "latest-with-bad-rows.csv").read_text(encoding="utf-8")


def test_rows_are_mended_or_left_out_and_the_choices_follow_them():
    contest = opened(text=FORM)
    counts = contest.intake()["counts"]
    assert (counts["rows"], counts["problems"], counts["repeats"]) == (6, 2, 1)
    vole, stoat = contest.table(only="problems")["rows"]
    assert (vole["line"], vole["name"], vole["written"]) == (3, "Vole", "rpsrps")
    choices = {"keep": "latest", "leftOut": [stoat["id"]], "mends": {vole["id"]: {"strategy": A}}}
    contest, overview = played(text=f"Class 8b\n{FORM}", **choices)
    assert overview["scores"].split() == [str(points) for points in score([A, A, B, C])]
    assert [each["name"] for each in contest.intake()["leftOut"]] == ["otter", "Stoat"]
    another = FORM.replace("Vole", "Mole").replace("Stoat", "Goat")
    assert opened(text=another, **choices).intake()["counts"]["problems"] == 2


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (FORM, "otter,Vole,Otter,Heron,,Lynx"),
        (f"Comment,Name,Strategy\nfun, really,Otter,{A}\nhard,Heron,{B}\n,Lynx,{C}", ",Heron,Lynx"),
        (f"555 01;o@x.example;Otter;#/tournament?entry={A}\nLynx: {C}", "Otter,Lynx"),
        (
            "Email,Anything else?,Strategy\n"
            f"o@x.example,I was ill for most of it,{A}\nh@x.example,,{B}",
            "o,h",
        ),
        (f"Email,Strategy\no.k@x.example,{A}\nh@x.example,secret@x.example", "o.k,"),
        (f'Otter <o@x.example>: {A}\n"Heron" (h@x.example) {B}\nl@x.example', "Otter,Heron,"),
    ],
)
def test_no_address_reaches_a_link_or_the_results(text, names):
    link = opened(text=text, keep="all").intake()["link"]
    assert link["names"] == names
    assert "@" not in link["entries"]
    contest, overview = played(text=f"{text}\n", skipBad=True, keep="all", late=f"z@x.example: {C}")
    assert "@" not in f"{overview}{finish(contest.export('json'))}{contest.intake()['leftOut']}"


def test_a_question_is_answered_by_a_reading_which_fits_only_its_own_form():
    text = (CASES / "class" / "ask-grid-by-outcome.csv").read_text(encoding="utf-8")
    intake = opened(text=text).intake()
    assert intake["reading"]["isGuess"]
    assert intake["link"] is None
    parts = [
        "time",
        "name",
        "opening",
        "RvR",
        "PvP",
        "SvS",
        "RvS",
        "PvR",
        "SvP",
        "RvP",
        "PvS",
        "SvR",
    ]
    reading = {**intake["reading"]["value"], "columns": parts}
    assert played(text=text, reading=reading)[1]["scores"] == "13 17 12"
    for other in ("grid-opponent-named-first.csv", "chat-with-times.txt", "builder-links.txt"):
        data = (CASES / "class" / other).read_bytes()
        assert played(data=data, reading=reading)[1]["scores"] == "13 17 12"
    assert "another file" in opened(text=FORM, reading=reading).intake()["notes"][0]


@pytest.mark.parametrize("source", [{"text": ""}, {"field": "random", "size": "2"}, {"entries": A}])
def test_late_entries_join_any_source(source):
    contest, overview = played(**source, late=f"Zoë: {B}\nLynx: {C}")
    for search in ("zoe", "R PPP-SPR rpr"):
        assert [row["name"] for row in finish(contest.rows(0, search, False))["rows"]] == ["Zoë"]
    assert overview["rows"]["rows"][contest.place(overview["size"])]["name"] == "Lynx"


def test_all_rows_and_the_chance_of_mistakes_can_be_printed():
    contest, overview = played(field="random", size="120", mistakes="2.5", rounds="1")
    assert len(finish(contest.rows(0, "", False, 5000))["rows"]) == 120
    assert overview["facts"].endswith("with a 2.5% chance of mistakes.")


def test_evolution_lists_everyone_and_names_the_six_largest():
    contest, _ = played(field="random", size="30")
    view, shares = finish(contest.evolution("100")), evolve(random_field(30))[-1]
    largest = [f"Entrant {i + 1}" for i in sorted(range(30), key=lambda i: -shares[i])]
    assert [each["name"] for each in view["entrants"]] == largest
    assert [each["name"] for each in view["named"]] == largest[:6]


def test_the_reveal_goes_from_last_to_first():
    reveal = played(entries=f"{B},{A},{B}", names="Heron,Otter,Crane")[0].reveal()
    assert [(place["rank"], place["names"]) for place in reveal["places"]] == [
        (3, ["Otter"]),
        (1, ["Heron", "Crane"]),
    ]
    assert [move["total"] for move in reveal["match"]["rounds"][-1]] == ["7", "7"]


def test_a_pupil_plays_by_hand_practises_and_hands_in():
    game = CALLS["byHand"](moves="rpspprp")
    assert "".join(them["sign"][0] for _, them in game["rounds"]) == "rrpsppr"
    assert (game["sentence"], game["finished"]) == ("You win the match, 8–6.", True)
    practice = CALLS["practice"](strategy=A)
    assert [match["score"] for match in practice["matches"][:2]] == ["7–7", "7–7"]
    code = CALLS["handIn"](entry=A.upper(), name=" o@x.example", contest="8b")["code"]
    read = CALLS["openHandIn"](h=code)
    assert [read[key] for key in ("strategy", "name", "contest", "late")] == [A, "o", "8b", code]
    for entry, name in ((A[:9], "Otter"), (A, " ")):
        with pytest.raises(InputError):
            CALLS["handIn"](entry=entry, name=name)


def test_running_totals_match_pupils_by_name():
    rounds = [
        {"entries": PUZZLE, "names": "Zoë Lee,Heron,=Lynx"},
        {"entries": f"{A},{B}", "names": "heron,ZOE  lee", "title": "Final"},
    ]
    totals = finish(CALLS["totals"](rounds=rounds))
    assert (
        totals["sentence"] == "After 2 rounds: "
        "ZOE lee and heron share first place with 22 points each."
    )
    assert finish(CALLS["exportTotals"](rounds=rounds, form="csv")).decode().splitlines() == [
        "rank,name,Round 1,Final,total",
        "1,ZOE lee,13,9,22",
        "1,heron,17,5,22",
        "3,'=Lynx,12,,12",
    ]
    exported = json.loads(finish(CALLS["exportTotals"](rounds=rounds, form="json")))
    assert exported["totals"][2] == {"rank": 3, "name": "=Lynx", "points": [12, None], "total": 12}


def test_namesakes_in_one_round_stay_apart():
    rounds = [{"entries": PUZZLE, "names": names} for names in ("Zoë,Zoe,Sam", "Zoe,Sam,Sam")]
    totals = finish(CALLS["totals"](rounds=rounds))
    assert {row["name"]: row["total"] for row in totals["rows"]} == {
        "Zoe": "30",
        "Sam": "29",
        "Zoë": "13",
        "Sam (2)": "12",
    }
    assert len(totals["notes"]) == 1


@pytest.mark.parametrize(
    "game", ["dilemma", "rpsls", "up,down,out: 0 0 0; 0 0 0; 0 0 0", "hd: -1/3 2; 0 1"]
)
@pytest.mark.parametrize("settings", [{}, {"mistakes": "5", "goesOn": "50", "selfPlay": "1"}])
def test_every_view_works_for_any_game(game, settings):
    view = CALLS["game"](game)
    rules = {"rounds": "7", "mistakes": "0", "game": game, "house": "all", **settings}
    code = CALLS["handIn"](entry=view["starter"], name="Otter", game=game)["code"]
    assert CALLS["openHandIn"](h=code)["game"] == game.replace("hd", "hawk,dove")
    contest = opened(text=code, game=game)
    overview = finish(contest.play(**rules))
    assert overview["size"] == 1 + len(view["classics"])
    totals = finish(CALLS["totals"](rounds=[contest.intake()["link"] | rules]))
    assert totals["sentence"] == f"After 1 round: {overview['sentence']}"
    jobs = [
        contest.entrant(1),
        contest.trial(view["starter"]),
        contest.evolution("5"),
        contest.equilibrium(),
    ]
    views = [*map(finish, jobs + [contest.newcomer()] * overview["hasNewcomers"]), contest.reveal()]
    views += (
        CALLS["practice"](strategy=view["starter"], **rules),
        CALLS["byHand"](moves=view["starter"][:7], game=game),
    )
    text = json.dumps([view, overview, views], allow_nan=False)
    assert ("rock" in text) == (game == "rpsls")


def test_with_mistakes_nothing_is_offered_that_ignores_them():
    contest, overview = played(mistakes="5", entries=f"{C},{A},{B}")
    assert not overview["hasNewcomers"]
    assert not overview["hasWorldRanks"]
    entrant = finish(contest.entrant(1))
    assert (entrant["counter"], entrant["behaviour"]) == ("", C)
