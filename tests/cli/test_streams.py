"""Standard streams that fail."""

import errno
import io

from parlour.cli import main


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
