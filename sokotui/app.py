"""The Textual application."""

from textual.app import App
from textual.reactive import var

from sokotui.drawing.painter import Look
from sokotui.drawing.themes import DEFAULT_PALETTE, PALETTES


class SokotuiApp(App[None]):
    look = var(Look())
    """What every board watches."""

    def __init__(self) -> None:
        super().__init__()
        for palette in PALETTES.values():
            self.register_theme(palette.theme)
        self.theme = DEFAULT_PALETTE.name
