"""The page's calls, through the dispatcher, as the page makes them."""

import base64
import json
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.bridge import sandbox
from parlour.bridge.dispatch import Dispatcher
from parlour.cli import main
from parlour.shuffle import source_of
from parlour.shuffle.gallery import GALLERY
from parlour.shuffle.languages.javascript.node import Node
from parlour.shuffle.loading import load
from tests.shuffle.runs import sample_of

CASES = Path(__file__).parents[1] / "shuffle" / "cases"
FILES = sorted(path for path in CASES.glob("*/**/*") if path.suffix in (".py", ".js", ".ts"))


class Problem(Exception):
    pass


class Worker:
    def __init__(self):
        self.dispatcher, self.keys, self.progress = Dispatcher(), count(), []

    def call(self, call, /, data=None, **args):
        return self.ask(next(self.keys), {"name": call, "args": args}, data)

    def hold(self, call, /, data=None, **args):
        holder = next(self.keys)
        self.ask(holder, {"name": call, "args": args, "hold": True}, data)

        def method(call, /, data=None, **args):
            return self.ask(next(self.keys), {"name": call, "args": args, "on": holder}, data)

        return method

    def ask(self, key, request, data=None):
        self.dispatcher.begin(key, json.dumps(request), data)
        while not isinstance(reply := self.dispatcher.step(key), bytes):
            reply = json.loads(reply)
            if "problems" in reply:
                raise Problem(reply["problems"][0]["text"])
            if "result" in reply:
                return reply["result"]
            self.progress.append(reply["progress"])
        return reply


def run_on_page(source, cards, trials, seed=1, tamper=None, data=None, **reading):
    """What site/shuffle/runs.js does, but with any reply that `tamper` gives. The held run."""
    trusted = Worker()
    code = Worker().hold("sandbox.code", data, source=source, cards=cards, seed=seed, **reading)
    run = trusted.hold("shuffle.run", cards=cards, trials=trials, seed=seed)
    step = run("advance")
    while request := step.get("request"):
        reply = code("answer", **request)
        step = run("advance", tamper(request["name"], reply) if tamper else reply)
    run.report = [news["report"] for news in trusted.progress if "report" in news][-1]
    return run


def through_the_sandbox(*arguments, **options):
    return run_on_page(*arguments, **options).report


def in_terminal(capsys, name):
    main(["shuffle", str(name), "--cards", "7", "--trials", "150", "--json"])
    out, err = capsys.readouterr()
    return json.loads(out) if out else err


@pytest.mark.slow
@pytest.mark.parametrize("name", GALLERY)
def test_a_built_in_is_the_same_on_the_page_in_a_sandbox_and_in_a_terminal(capsys, name):
    built_in = Worker().hold("shuffle.run", cards=7, trials="150", seed=1, builtin=name)
    built_in("advance")
    expected = in_terminal(capsys, name)
    for run in (built_in, run_on_page(source_of(name), 7, 150)):
        assert json.loads(run("export", format="json")) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [path for path in FILES if "must-end" not in path.parts],
    ids=lambda path: str(path.relative_to(CASES)),
)
def test_a_case_is_the_same_on_the_page_and_in_a_terminal(capsys, monkeypatch, path):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000.0)  # the seed does not reach the clock
    expected, engine = in_terminal(capsys, path), None if path.suffix == ".py" else Node(path)
    monkeypatch.setattr(sandbox, "PageEngine", lambda _: engine)
    try:
        run = run_on_page(path.read_text(encoding="utf-8"), 7, 150, data=engine and b"")
    except Problem as problem:
        assert str(problem).splitlines()[0] in expected  # noqa: PT017
    else:
        assert json.loads(run("export", format="json")) == expected
    finally:
        if engine:
            engine.close()


def test_the_off_by_one_gets_its_line_its_fix_and_its_exact_heatmap():
    report = through_the_sandbox(source_of("sattolo"), 13, 300)
    assert (report["verdict"], report["proved"], report["fault"]["line"]) == ("biased", True, 3)
    assert report["heatmaps"]["exact"]["ratios"][0][0] == 0
    assert len(base64.b64decode(report["heatmaps"]["position"]["shades"])) == 13 * 13
    assert through_the_sandbox(report["fix"], 13, 300)["uniform"] is True


@pytest.mark.parametrize(
    ("body", "sentence"),
    [
        ("deck[0] = 1", "Broken: trial 1 lost card 0 and doubled card 1."),
        ("deck[2] = None", 'Broken: trial 1 lost card 2 and holds "None", which is not a card.'),
    ],
)
def test_a_broken_shuffle_is_described(body, sentence):
    assert through_the_sandbox(f"def shuffle(deck): {body}", 3, 10)["sentence"] == sentence


@pytest.mark.slow
def test_the_example_is_the_two_shuffles_side_by_side_and_small():
    example = Worker().call("shuffle.example")
    assert [report["verdict"] for report in example["answer"]] == ["no-bias-found", "biased"]
    assert [report["uniform"] for report in example["answer"]] == [True, False]
    assert len(json.dumps(example, separators=(",", ":"))) < 35_000


def test_a_run_that_was_stopped_has_pictures_but_no_verdict():
    code = Worker().hold("sandbox.code", source="def shuffle(deck): swap(0, 1)", cards=2, seed=1)
    run = Worker().hold("shuffle.run", cards=2, trials=5, seed=1)
    run("advance")
    run("advance", code("answer", name="read"))
    assert run("advance", code("answer", name="deal", most=1))["request"]["most"] == 4
    assert run("heatmaps")["pairwise"]["counts"] == [[0, 0], [1, 0]]
    with pytest.raises(Problem, match="nothing to export"):
        run("export", format="png")


def test_a_log_is_fed_in_pieces():
    log = Worker().hold("shuffle.log", size=12, deck="b a")
    assert not log("feed", b"a b\nb ")["finished"]
    assert log("feed", b"a\nb a\n")["finished"]
    assert log("finish")["heatmaps"]["position"]["counts"] == [[2, 1], [1, 2]]
    with pytest.raises(Problem, match="limit of 200 MB"):
        Worker().hold("shuffle.log", size=10**9)


def test_the_riffle_curve_and_an_exact_proof():
    worker = Worker()
    assert worker.call("shuffle.riffles", cards=52)["sentence"].startswith("It takes 10 riffles")
    assert worker.call("shuffle.riffles", cards=512)["distances"][-1] < 0.05
    proof = worker.call("shuffle.probabilities", name="naive-swap", cards="3")
    assert proof["figures"] == ["Total variation from uniform: 1/18"]
    assert proof["chart"]["rows"][1] == ["0 2 1", "5/27", "1/6"]
    code = Worker().hold("sandbox.code", source=source_of("naive-swap"), cards="3", thorough=True)
    assert worker.call("shuffle.proof", code("answer", name="prove")) == proof
    assert "RIFFLES = 3" in worker.call("shuffle.classic", name="riffle-3")["source"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def forging(request, change):
    def tamper(name, reply):
        return json.dumps(change(json.loads(reply))).encode() if name == request else reply

    return tamper


@settings(max_examples=25)
@given(st.sampled_from(["read", "deal", "rule", "prove", "repair"]), st.integers(0, 40), JSON)
def test_whatever_the_sandbox_sends_gives_a_report_or_a_problem(request, field, junk):
    def spoilt(value):
        return value | {list(value)[field % len(value)]: junk} if type(value) is dict else junk

    try:
        report = through_the_sandbox(source_of("sattolo"), 3, 60, tamper=forging(request, spoilt))
    except Problem:
        assert request in ("read", "deal")
    else:
        assert (report["verdict"], report["trials"]) == ("biased", 60)


@pytest.mark.parametrize(
    "forged",
    [{"cards": 4}, {"positions": [[0.5]]}, {"fault": {"line": "1"}}, {"fix": 3}, {"diff": [1]}],
)
def test_a_proof_of_another_shape_is_refused_and_the_sample_stands(forged):
    tamper = forging("prove", lambda proof: proof | forged)
    report = through_the_sandbox(source_of("sattolo"), 3, 60, tamper=tamper)
    assert (report["verdict"], report["proved"]) == ("biased", False)
    assert "something other than its results" in " ".join(report["details"])


def test_a_proof_outranks_a_chance_alarm_but_not_a_sample_that_refutes_it():
    fair = source_of("fisher-yates")
    seed = next(s for s in count(300) if not sample_of(load(fair, 4, s), 300))  # one in about 200
    report = through_the_sandbox(fair, 4, 300, seed)
    assert (report["verdict"], report["uniform"]) == ("no-bias-found", True)

    proof = json.loads(Worker().hold("sandbox.code", source=fair, cards=4)("answer", name="prove"))
    tamper = forging("prove", lambda _: proof)
    report = through_the_sandbox(source_of("sattolo"), 4, 300, tamper=tamper)
    assert (report["verdict"], report["uniform"]) == ("biased", None)


def test_printing_is_no_fault_and_its_start_is_kept(capsys):
    source = "def shuffle(deck): print('x' * 999); swap(0, rand(0, 1))"
    assert through_the_sandbox(source, 2, 2000)["uniform"] is True
    code = Worker().hold("sandbox.code", source=source, cards=2)
    code("answer", name="deal", most=9)
    assert code("printed") == ("x" * 999 + "\n") * 4
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("source", "message"), [("input()", "line 1: EOFError"), ("raise KeyboardInterrupt", "raised")]
)
def test_the_sandbox_has_no_keyboard(source, message):
    with pytest.raises(Problem, match=message):
        through_the_sandbox(source, 2, 1)


@pytest.mark.parametrize("failing", ["1 / 0", "def shuffle(deck): 1 / 0"])
def test_what_was_printed_outlives_an_error(failing):
    code = Worker().hold("sandbox.code", source=f"print('here')\n{failing}", cards=3)
    for _ in range(2):
        with pytest.raises(Problem, match="line 2: ZeroDivisionError"):
            code("answer", name="deal", most=1)
    assert code("printed") == "here\n"


def test_a_question_reaches_the_page_with_its_candidates_and_the_call_answers_it():
    source = "def riffle(d): d.reverse()\ndef wash(d): d.append(d.pop(0))"
    worker = Worker()
    worker.hold("sandbox.code", source=source, cards=3)
    worker.dispatcher.begin(99, json.dumps({"name": "answer", "args": {"name": "read"}, "on": 0}))
    (problem,) = json.loads(worker.dispatcher.step(99))["problems"]
    assert (problem["about"], problem["candidates"]) == ("call", ["riffle(deck)", "wash(deck)"])
    assert through_the_sandbox(source, 3, 9, call="wash(deck)")["call"] == "wash(deck)"
