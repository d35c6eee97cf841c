"""Random keys, clicks and resizes while searches run. For a long run, set SOKOTUI_TEST_EVENTS."""

import asyncio
import os
import random

from textual import events
from textual.geometry import Size

from levels import library, load, replay
from sokotui.bench.game import warehouse
from sokotui.keys import ACTIONS
from tests.playing import ROOM, playing

EVENTS = int(os.environ.get("SOKOTUI_TEST_EVENTS", 80))
KEYS = [action.keys.split(",")[0] for name, action in ACTIONS.items() if name != "quit"]
KEYS += ["left", "up", "right", "down", "escape"] * 5 + ["x", "h"] * 4 + ["ctrl+p", "3"]
KEYS += ["slash", "a", "g"]
MOUSE = [events.MouseDown, events.MouseUp, events.MouseMove, events.MouseScrollDown]
SIZES = [(80, 24), (80, 24), (120, 40), (200, 60), (37, 9), (1, 1)]


async def test_random_input_breaks_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The real ones would download, or read whichever folder the keys had wandered to.
    monkeypatch.setattr(library, "get", lambda *_: load("sheds"))
    monkeypatch.setattr(library, "add", lambda *_: [load("sheds")])
    chance = random.Random(EVENTS)
    async with playing(
        warehouse(34), ROOM, load("first-steps")[-1], warehouse(50), coach=True
    ) as player:
        app = player.app
        monkeypatch.setattr(app, "exit", lambda *_, **__: None)
        warnings = []
        monkeypatch.setattr(app, "warn", warnings.append)
        await player.press("x")
        for _ in range(EVENTS):
            roll = chance.random()
            if roll < 0.72:
                player.send(chance.choice(KEYS))
            elif roll < 0.95:
                x, y = (chance.randrange(side) for side in app.size)
                app.post_message(chance.choice(MOUSE)(None, x, y, 0, 0, 1, False, False, False))
            elif roll < 0.96:
                app.post_message(events.Paste(chance.choice(["dR", "[/]", "", "3(ud)"])))
            else:
                size = Size(*chance.choice(SIZES))
                app.post_message(events.Resize(size, size))
            if chance.random() < 0.4:
                await player.pilot.pause(0)
                await asyncio.sleep(0.005)
            game = player.game
            assert game.position == replay(game.level, game.played).position
        await player.settle()
        assert [text for text in warnings if not text.startswith("Cannot paste")] == []
