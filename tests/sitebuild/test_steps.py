import pytest

from sitebuild import steps
from sitebuild.steps import BuildError, run_all, unless_current


def fail():
    raise BuildError("no luck")


def test_a_step_runs_again_only_after_a_change_or_a_failure(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "ROOT", tmp_path)
    source, stamp, runs = tmp_path / "source", tmp_path / "stamp", []

    def build(text, step=None):
        source.write_text(text)
        unless_current(stamp, [source], "Working", step or (lambda: runs.append(text)))

    for text in ("one", "one", "two"):
        build(text)
    with pytest.raises(BuildError):
        build("three", fail)
    build("two")
    assert runs == ["one", "two", "two"]


def test_one_failed_check_does_not_hide_the_next():
    with pytest.raises(BuildError, match="no luck\nno luck"):
        run_all(fail, lambda: None, fail)
