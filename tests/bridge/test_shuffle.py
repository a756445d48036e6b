"""The page's calls, through the dispatcher, as the page makes them."""

import base64
import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.bridge.dispatch import Dispatcher
from parlour.shuffle import judge, source_of


class Problem(Exception):
    pass


class Worker:
    def __init__(self):
        self.dispatcher, self.keys, self.progress = Dispatcher(), count(), []

    def call(self, call, /, data=None, **args):
        return self.ask(next(self.keys), {"name": call, "args": args}, data)

    def hold(self, call, /, **args):
        holder = next(self.keys)
        self.ask(holder, {"name": call, "args": args, "hold": True})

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


def through_the_sandbox(source, cards, trials, most=97):
    trusted, sandbox = Worker(), Worker()
    runner = sandbox.hold("sandbox.runner", source=source, cards=cards, seed=1)
    run = trusted.hold(
        "shuffle.run", cards=cards, trials=trials, seed="1", reading=runner("reading")
    )
    step = {"done": 0, "finished": False}
    while not step["finished"]:
        dealt = runner("orders", count=min(most, trials - step["done"]))
        step = (
            run("add", dealt)
            if isinstance(dealt, bytes)
            else run("reject", result=dealt["misdeal"])
        )
    run("finish", ruling=runner("rule"))
    prover = Worker().hold(
        "sandbox.prover", source=source, cards=cards, call=runner("reading")["call"]
    )
    return run("proved", exact=prover("proof") | prover("repair"))


def test_the_sandbox_a_built_in_and_the_library_agree():
    worker = Worker()
    built_in = worker.hold("shuffle.run", cards="13", trials="1e3", seed=1)
    prover = worker.hold("shuffle.prover", name="naive-swap", cards=13)
    assert built_in("proved", exact=prover("proof") | prover("repair")) is None
    worker.progress.clear()
    report = built_in("builtin", name="naive-swap")
    assert report == through_the_sandbox(source_of("naive-swap"), 13, 1000)
    assert report["heatmaps"]["position"]["counts"] == judge("naive-swap", 13, 1000).counts
    assert (report["verdict"], report["proved"], report["rule"]) == ("biased", True, "broken")
    assert report["fix"] == judge("naive-swap", 13, 1000).fix
    assert report["heatmaps"]["exact"]["ratios"][5][-1] == 1  # the last swap is with any card
    assert len(base64.b64decode(worker.progress[0]["heatmap"]["shades"])) == 13 * 13
    assert json.loads(built_in("export", format="json"))["sentence"] == report["sentence"]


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
    run = Worker().hold("shuffle.run", cards=2, trials=5, seed=1)
    run("add", bytes([1, 0]))
    assert run("heatmaps")["pairwise"]["counts"] == [[0, 0], [1, 0]]
    with pytest.raises(Problem, match="no verdict"):
        run("finish")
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
    prover = worker.hold("shuffle.prover", name="naive-swap", cards=3)
    assert prover("probabilities")["total_variation"] == "1/18"
    assert "RIFFLES = 3" in worker.call("shuffle.classic", name="riffle-3")["source"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


@settings(max_examples=30)
@given(st.binary(max_size=7), JSON)
def test_whatever_the_sandbox_sends_gives_a_report_or_a_problem(data, junk):
    run = Worker().hold("shuffle.run", cards=2, trials=2, seed=1)
    outcomes = []
    for call, arguments in [
        ("add", {"data": data}),
        ("reject", {"result": junk}),
        ("finish", {"ruling": junk}),
        ("proved", {"exact": junk}),
    ]:
        try:
            outcomes.append(run(call, **arguments))
        except Problem:
            continue
    assert all(outcome["trials"] <= 2 for outcome in outcomes)
    assert not any(outcome.get("proved") or outcome.get("rule") for outcome in outcomes)


@pytest.mark.parametrize(
    "forged",
    [{"cards": 4}, {"positions": [[0.5]]}, {"fault": {"line": "1"}}, {"fix": 3}, {"diff": [1]}],
)
def test_a_proof_of_another_shape_is_refused(forged):
    worker = Worker()
    exact = worker.hold("shuffle.prover", name="sattolo", cards=3)("proof")
    run = worker.hold("shuffle.run", cards=3, trials=5, seed=1)
    assert run("proved", exact=exact) is None
    with pytest.raises(Problem, match="something other than its results"):
        run("proved", exact=exact | forged)


def test_a_proof_outranks_a_chance_alarm_but_not_a_sample_that_refutes_it():
    worker = Worker()
    fair = worker.hold("shuffle.prover", name="fisher-yates", cards=4)("proof")
    for seed in count(300):  # about one in 200 raises an alarm
        run = worker.hold("shuffle.run", cards=4, trials=300, seed=seed)
        if run("builtin", name="fisher-yates")["verdict"] == "biased":
            break
    report = run("proved", exact=fair)
    assert (report["verdict"], report["uniform"], report["proved"]) == (
        "no-bias-found",
        True,
        False,
    )
    run = worker.hold("shuffle.run", cards=4, trials=300, seed=1)
    run("builtin", name="sattolo")
    report = run("proved", exact=fair)
    assert (report["verdict"], report["uniform"]) == ("biased", None)


def test_printing_is_kept(capsys):
    runner = Worker().hold(
        "sandbox.runner", source="def shuffle(deck): print(deck); swap(0, 1)", cards=2, seed=1
    )
    runner("orders", count=2)
    assert runner("printed") == "[0, 1]\n[0, 1]\n"
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("source", "message"), [("input()", "line 1: EOFError"), ("raise KeyboardInterrupt", "raised")]
)
def test_the_sandbox_has_no_keyboard(source, message):
    with pytest.raises(Problem, match=message):
        Worker().hold("sandbox.runner", source=source, cards=2, seed=1)("reading")


@pytest.mark.parametrize("failing", ["1 / 0", "def shuffle(deck): 1 / 0"])
def test_what_was_printed_outlives_an_error(failing):
    runner = Worker().hold("sandbox.runner", source=f"print('here')\n{failing}", cards=3, seed=1)
    with pytest.raises(Problem, match="line 2: ZeroDivisionError"):
        runner("orders", count=1)
    assert runner("printed") == "here\n"


def test_a_question_reaches_the_page_with_its_candidates_and_the_call_answers_it():
    source = "def riffle(d): d.reverse()\ndef wash(d): d.append(d.pop(0))"
    worker = Worker()
    worker.hold("sandbox.runner", source=source, cards=3, seed=1)
    worker.dispatcher.begin(99, json.dumps({"name": "reading", "args": {}, "on": 0}))
    (problem,) = json.loads(worker.dispatcher.step(99))["problems"]
    assert (problem["about"], problem["candidates"]) == ("call", ["riffle(deck)", "wash(deck)"])
    runner = worker.hold("sandbox.runner", source=source, cards=3, seed=1, call="wash(deck)")
    assert runner("orders", count=1) == bytes([1, 2, 0])
