"""The frame that every dialog shares."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from textual import events, getters
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from sokotui.keys import bindings

if TYPE_CHECKING:
    from sokotui.app import SokotuiApp

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """Closes with None on the cancel key, or on a click beside it."""

    BINDINGS = bindings("cancel")

    if TYPE_CHECKING:
        app = getters.app(SokotuiApp)

    def frame(self, title: str, keys: str, *children: Widget) -> Widget:
        frame = Vertical(*children, classes="dialog")
        frame.border_title, frame.border_subtitle = Content(title), Content(keys)
        return frame

    def answer(self, answer: Answer | None) -> None:
        if self.is_active:  # A second key may arrive before the dialog has gone.
            self.dismiss(answer)

    def action_cancel(self) -> None:
        self.answer(None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.widget is self:
            self.answer(None)
