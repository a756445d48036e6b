import shutil
from pathlib import Path

import pytest

from parlour import InputError
from parlour.shuffle import judge, judge_log, prove
from parlour.shuffle.recipes import recipe_for
from tests.shuffle.recipes.samples import COMPILED, OTHERS, verdict_by_recipe

ROOT = Path(__file__).parents[3]
NAMED = [(sample.language, sample.code) for sample in COMPILED] + list(OTHERS.items())


@pytest.mark.parametrize(("language", "code"), NAMED, ids=[language for language, _ in NAMED])
def test_the_language_is_named_by_its_code_wherever_it_is_given(language, code):
    for read in (judge, prove, judge_log):
        with pytest.raises(InputError) as refusal:
            read(code)
        assert str(refusal.value).startswith(f"This is {language}.")
        assert str(refusal.value).endswith("| parlour shuffle --log -")


def test_no_python_javascript_or_typescript_is_taken_for_another_language():
    folders = (ROOT / "tests" / "shuffle", ROOT / "site", ROOT / "py")
    suffixes = (".js", ".mjs", ".ts", ".tsx", ".jsx", ".py")
    files = [path for folder in folders for path in folder.rglob("*") if path.suffix in suffixes]
    assert len(files) > 300
    assert [path for path in files if recipe_for(path.read_text(errors="replace"))] == []


@pytest.mark.parametrize(
    "code",
    [
        "#include <stdio.h>\nraise ValueError",
        "const c = `\nvoid mix(int *a) {\n`; /* int n = 1; */ void main();",
        "class Deck { private cards: Card[] = []; static mix<T>(a: Array<T>): void { } }",
        "const long = 2, short = long * n, int = (long & mask) == 1;",
        "function mix($deck) { return count($deck); }",
    ],
)
def test_what_only_looks_like_c_is_not_named(code):
    assert recipe_for(code) is None


def test_the_steps_say_what_the_lines_cannot_do():
    steps = recipe_for("void Mix(List<Card> pile) { var n = pile.Count; }").steps
    for step in ("Cards.cs", "class named Cards", "Make Mix public", "your own cards"):
        assert step in steps


def test_a_strange_file_name_stays_out_of_the_command():
    assert ";" not in recipe_for(COMPILED[7].code, "a; rm b.cs").command


def test_a_public_class_names_its_file():
    assert recipe_for(COMPILED[5].code, "mine.java").steps.startswith("Save your code as Pile.java")


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_a_recipe_for_c_leads_to_a_verdict(tmp_path):
    assert verdict_by_recipe(COMPILED[0], tmp_path) == "biased"
