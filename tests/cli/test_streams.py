"""Standard streams that fail."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from parlour import InputError
from parlour.cli import main
from parlour.errors import Question
from sitebuild.paths import ROOT

ENTRIES = b"rrpsrpsrps rpppsprrpr"
posix_only = pytest.mark.skipif(os.name != "posix", reason="it sets up a child's descriptors")


def parlour(*arguments, before, text=ENTRIES, unbuffered="", **streams):
    """The command as a process, which first calls `before`."""
    return subprocess.run(
        [sys.executable, "-B", "-m", "parlour", *arguments],
        input=text,
        env={**os.environ, "PYTHONPATH": str(ROOT / "py"), "PYTHONUNBUFFERED": unbuffered},
        preexec_fn=before,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
    )


def test_a_full_disk_is_a_message_and_not_a_verdict(capsys, monkeypatch, tmp_path):
    class Full(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.ENOSPC, "No space left on device")

    with Full((tmp_path / "out").open("wb")) as full, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", full)
        assert main(["shuffle", "fisher-yates", "--trials", "5"]) == 2
    assert capsys.readouterr().err.endswith("write the result: No space left on device\n")


def test_closed_standard_input(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert main(["score"]) == 2
    assert capsys.readouterr().err == "standard input is closed; name a file\n"


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "arguments", [["score", "--format", "json"], ["rotate", "1"], ["--version"]], ids=" ".join
)
def test_a_short_write_is_a_failure(arguments, unbuffered, tmp_path):
    import resource

    with (tmp_path / "out").open("wb") as out:
        done = parlour(
            *arguments,
            before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)),
            text=b"abcdefghijklm" if "rotate" in arguments else ENTRIES,
            unbuffered=unbuffered,
            stdout=out,
        )
    assert (tmp_path / "out").stat().st_size == 10
    assert done.returncode == 2
    assert done.stderr.endswith(b"write the result: File too large\n")


@pytest.mark.slow
@posix_only
def test_closed_standard_output_and_error():
    done = parlour("shuffle", "fisher-yates", before=lambda: os.close(1))
    assert done.returncode == 2
    assert done.stderr == b"cannot write the result: standard output is closed\n"

    done = parlour("score", before=lambda: os.close(2), text=b"rrpsrpsrps rp")
    assert (done.returncode, done.stdout) == (2, b"")
    with Path(os.devnull).open("rb") as read_only:
        assert parlour("score", before=None, text=b"rp", stderr=read_only).returncode == 2


def test_a_fault_of_our_own_is_not_a_verdict(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", object())
    assert main(["score"]) == 70
    assert "AttributeError" in capsys.readouterr().err


def test_control_characters_never_reach_the_terminal(capsys):
    title = "\x1b]0;title\x07\r\u202e"
    spelt = r"\x1b]0;title\x07\r\u202e"
    assert str(InputError(f"no card {title}", 3)) == f"line 3: no card {spelt}"
    assert str(Question("which?", candidates=[title])) == f"which?\n  {spelt}"
    assert main(["score", title]) == 2
    with pytest.raises(SystemExit):
        main(["score", "one", title])
    assert capsys.readouterr().err.count(spelt) == 2


@posix_only
def test_a_thread_of_the_codes_does_not_keep_the_command_running():
    code = b"import threading\nthreading.Thread(target=threading.Event().wait).start()\n"
    code += b"def shuffle(deck): random.shuffle(deck)"
    done = parlour("shuffle", "--trials", "9", before=None, text=code, timeout=60)
    assert done.stdout.startswith(b"Proved uniform")
