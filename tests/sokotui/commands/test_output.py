import io
import sys

from sokotui.commands.output import say


def test_users_text_stays_text(capsys):
    say("[/] \x1b[2J\x9b\r\u202e[bold]é")
    assert capsys.readouterr().out == "[/] ?[2J???[bold]é\n"


def test_text_that_the_terminal_cannot_encode(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", newline=""))
    say("倉庫 1")
    assert sys.stdout.buffer.getvalue() == b"?? 1\n"
