"""What the first release stored, and what a link says of pupils."""

import pytest

from parlour import InputError
from parlour._steps import finish
from parlour.bridge.tournament import CALLS
from parlour.tournament import hand_in
from tests.bridge.test_tournament import PUZZLE, A, B, C, opened


def scores(**source):
    return finish(opened(**source).play("7", "0"))["scores"]


def test_a_saved_contest_has_the_standings_that_it_had():
    text = f"Name,Alias,Strategy\nOtto,O,{C}\nOtto,O,{A}\nHeron,H,{B}\nLynx,L,{C}"
    saved = {"link": f"#/tournament?entries={PUZZLE}&names=Otto,Heron,Lynx&rounds=7"}
    assert scores(text=text, keep="latest", saved=saved) == "13 17 12"
    assert opened(text=text, keep="latest", saved=saved).intake()["text"] == text
    with pytest.raises(InputError, match="both hold names"):
        scores(text=text, keep="latest")


def test_saved_choices_and_encodings_still_fit():
    chat = f"[02/11/2026, 09:10] Bär: {A}\n[09:11] Heron: rp\n[02/11/2026, 09:12] Vole: no"
    stored = {"mends": {"7afee286-1": {"strategy": B}}, "leftOut": ["5ff802e9-1"]}
    assert scores(data=chat.encode("cp1252"), keep="all", saved={}, **stored) == "5 9"


def test_namesakes_in_a_link_all_play_and_a_question_gives_no_link():
    assert scores(entries=PUZZLE, names="Otter,Otter,Lynx") == "13 17 12"
    assert opened(text=f"Otter: {A}\nOtter: {B}").intake()["link"] is None


def listed(*pupils):
    codes = (hand_in(letters, name, pupil=mark) for mark, name, letters in pupils)
    return opened(text="\n".join(codes)).intake()["link"]


def test_a_name_on_a_new_device_is_one_pupil_if_the_teacher_says_so():
    rounds = [
        listed(("phone", "Ada", A), ("x", "Sam", B), ("y", "Sam", C)),
        listed(("laptop", "ada", B), ("x", "Sam", A)),
    ]
    apart, joined = (finish(CALLS["totals"](rounds=rounds, by_name=b)) for b in (False, True))
    assert [row["total"] for row in apart["rows"]] == ["22", "13", "12", "9"]
    assert apart["notes"] == ['"ada" handed in from different devices, and each counts alone.']
    assert (joined["winners"], joined["notes"], len(joined["rows"])) == (["Sam", "ada"], [], 3)


def test_house_players_in_saved_standings_do_not_join_again():
    export = opened(text=f"Ada: {B}")
    finish(export.play("7", "0", house="copycat"))
    again = opened(data=finish(export.export("csv")))
    assert finish(again.play("7", "0", house="copycat"))["scores"] == "9 5"


def test_running_totals_follow_the_mark():
    rounds = [
        listed(("x", "Sam", A), ("y", "Sam", B)),
        listed(("y", "Samira", A), ("x", "Sam", "p" * 10), ("z", "Sam", "p" * 10)),
    ]
    rows = finish(CALLS["totals"](rounds=rounds))["rows"]
    assert [(row["name"], row["points"]) for row in rows] == [
        ("Samira", ["9", "12"]),
        ("Sam", ["5", "15"]),
        ("Sam", [None, "15"]),
    ]


def test_an_entrant_is_found_by_the_number_that_is_shown():
    contest = opened(field="random", size="1048")
    finish(contest.play("1", "0"))
    for search in ("Entrant 1,048", "entrant 1048"):
        assert [row["entry"] for row in finish(contest.rows(0, search, False))["rows"]] == [1048]
