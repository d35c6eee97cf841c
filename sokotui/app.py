"""The Textual application: it holds the screens together, and applies the player's settings."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar

from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.reactive import var
from textual.screen import Screen

from levels import SokobanError
from sokotui.coach.warmup import Warmup
from sokotui.coach.workers import Workers
from sokotui.commands.output import ExitStatus, printable
from sokotui.drawing.painter import Look
from sokotui.drawing.themes import PALETTES
from sokotui.game.session import Session
from sokotui.keys import ACTIONS, bindings, key_label, keymap
from sokotui.preferences import Preferences, load_preferences, save_preferences
from sokotui.screens.help import HelpScreen
from sokotui.screens.palette import Palette, commands
from sokotui.screens.play import PlayScreen
from sokotui.screens.settings import SettingsScreen

_AUTOSAVE_SECONDS = 0.5
_WARNING_SECONDS = 12
_BUSY_SECONDS = 0.4
"""For this long after a key or a click, another is likely."""


class SokotuiApp(App[None]):
    TITLE = "sokotui"
    ALLOW_SELECT = False  # Textual crashes on starting a selection in a dialog that is closing.
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (90, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *bindings("next_theme", "settings", help="help", quit="quit"),
        Binding("ctrl+c", "interrupt", show=False, priority=True),
    ]

    look = var(Look())
    """What every board watches."""

    def __init__(self, session: Session, trouble: str | None = None) -> None:
        super().__init__()
        self.store = session.store
        self.solver_threads = Workers(
            self.call_later, lambda fault: self.warn(f"Solver error: {fault}")
        )
        self.warmup = Warmup(self.solver_threads, lambda: self.play.reconfigure())
        self._session_to_open = session
        self._troubles = [trouble] if trouble else []
        self._may_save_preferences = True
        self._busy_until = 0.0
        try:
            self.preferences = load_preferences()
        except SokobanError as error:
            self.preferences, self._may_save_preferences = Preferences(), False
            self._troubles.append(f"Settings are not being loaded or saved: {error}")
        for palette in PALETTES.values():
            self.register_theme(palette.theme)
        self._apply_preferences()

    def get_default_screen(self) -> PlayScreen:
        self.play = PlayScreen(self._session_to_open)
        return self.play

    def on_mount(self) -> None:
        for trouble in self._troubles:
            self.warn(trouble)
        self.set_interval(_AUTOSAVE_SECONDS, self._autosave)
        self.call_after_refresh(self.warmup.start)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown):
            self._busy_until = time.monotonic() + _BUSY_SECONDS
            self.solver_threads.give_way()
        await super().on_event(event)

    @property
    def is_player_busy(self) -> bool:
        return time.monotonic() < self._busy_until

    def on_exit_app(self) -> None:
        self.solver_threads.drop_all()  # They wind down while the terminal is being restored.

    def on_unmount(self) -> None:
        self.play.session.save()
        self.solver_threads.close()

    def key(self, action: str) -> str:
        """The key to name when telling the player about an action."""
        return key_label(self.keymap[action].partition(",")[0])

    def get_key_display(self, binding: Binding) -> str:
        return key_label(binding.key) if self.look.is_ascii else super().get_key_display(binding)

    def tell(self, text: str) -> None:
        self.clear_notifications()
        self.notify(printable(text), markup=False, timeout=3)

    def warn(self, text: str) -> None:
        self.notify(printable(text), severity="warning", markup=False, timeout=_WARNING_SECONDS)

    def copy(self, what: str, text: str) -> None:
        self.copy_to_clipboard(text)
        self.tell(f"Copied {what}. If your terminal ignores that, {self.key('save')} saves a file.")

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self._apply_preferences()
        self.play.reconfigure()
        try:
            if self._may_save_preferences:
                save_preferences(self.preferences)
        except OSError as error:
            self._may_save_preferences = False
            self.warn(f"Settings are not being saved: {error.strerror}")

    def open_library(self) -> None:
        from sokotui.screens.library import Choice, LibraryScreen  # The first frame need not wait.

        def play(choice: Choice | None) -> None:
            if choice:
                self.play.open(*choice)

        session = self.play.session
        self.push_screen(
            LibraryScreen(self.store, Choice(session.collection, session.number)), play
        )

    def get_system_commands(self, screen: Screen[Any]) -> Iterator[SystemCommand]:
        return commands(screen, self.key, self.prefer)

    def action_command_palette(self) -> None:
        if not self.screen.is_modal:
            self.push_screen(Palette(id="--command-palette"))

    def action_next_theme(self) -> None:
        self.prefer(**self.preferences.cycled("theme", 1))

    def action_settings(self) -> None:
        self.push_screen(SettingsScreen())

    def action_help(self) -> None:
        self.push_screen(HelpScreen())

    def action_interrupt(self) -> None:
        self.exit(return_code=ExitStatus.INTERRUPTED)

    def _apply_preferences(self) -> None:
        preferences = self.preferences
        lacks_colours = self.no_color or self.console.color_system in ("standard", "windows")
        self.look = Look(PALETTES[preferences.theme], preferences.tiles == "ascii" or lacks_colours)
        self.theme = preferences.theme
        self.set_class(self.look.is_ascii, "-ascii")
        self.keymap = keymap(preferences.layout, preferences.keys)
        # Textual applies the keymap anew at every key press, so it gets only what differs.
        self.set_keymap(
            {name: keys for name, keys in self.keymap.items() if keys != ACTIONS[name].keys}
        )

    def _autosave(self) -> None:
        self.play.session.save()
        for notice in self.store.take_notices():
            self.warn(notice)
