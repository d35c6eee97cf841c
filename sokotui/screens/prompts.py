"""Small dialogs that ask for one thing: a file name, pasted text, or a key."""

import re
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from sokotui.game.exchange import save_game
from sokotui.game.session import Session
from sokotui.screens.dialog import Dialog
from sokotui.widgets.bars import one_line


class SaveDialog(Dialog[None]):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._game = session.game
        words = re.findall(r"\w+", session.collection.title.lower()[:40]) or ["level"]
        self._suggestion = "-".join([*words, f"{session.number}.sok"])
        self._advice = Static("Saves the level with your moves. A .lurd file gets only the moves.")

    def compose(self) -> ComposeResult:
        keys = f"enter saves, {self.app.key('cancel')} cancels"
        yield self.frame("Save as", keys, self._advice, Input(self._suggestion, compact=True))

    def on_input_submitted(self, message: Input.Submitted) -> None:
        try:
            path = Path(message.value.strip()).expanduser().absolute()
            save_game(self._game, path)
        except (OSError, ValueError, RuntimeError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self._advice.update(Content.styled(one_line(f"Not saved: {cause}."), "$error"))
        else:
            self.app.tell(f"Saved {path}")
            self.answer(None)


class PasteDialog(Dialog[str]):
    """For typing, and for terminals that send a paste as key presses."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "submit", priority=True)]

    def compose(self) -> ComposeResult:
        from textual.widgets import TextArea  # It is slow to load, and rarely needed.

        self._editor = TextArea(compact=True, soft_wrap=False)
        advice = Static("Paste or type a level, or moves such as rrUUl.")
        keys = f"ctrl+s accepts, {self.app.key('cancel')} cancels"
        yield self.frame("Paste", keys, advice, self._editor)

    def action_submit(self) -> None:
        self.answer(self._editor.text)


class KeyDialog(Dialog[str]):
    def __init__(self, purpose: str) -> None:
        super().__init__()
        self._purpose = purpose

    def compose(self) -> ComposeResult:
        yield self.frame(self._purpose, "esc cancels", Static("Press the new key."))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        self.answer(None if event.key == "escape" else event.key)
