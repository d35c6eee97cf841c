from pathlib import Path

import pytest

from levels import SokobanError
from sokotui.keys import ACTIONS, keymap
from sokotui.preferences import (
    OPTIONS,
    Preferences,
    load_preferences,
    preferences_path,
    save_preferences,
)
from tests.playing import ROOM, playing


def write(text):
    preferences_path().parent.mkdir(parents=True)
    preferences_path().write_text(text, "utf-8")


def test_settings_are_kept():
    assert load_preferences() == Preferences()
    chosen = Preferences(theme="daylight", coach=False, keys={"undo": "f2"})
    save_preferences(chosen)
    assert load_preferences() == chosen


def test_a_file_from_a_windows_editor_is_read():
    write('\ufeff{\r\n"layout": "vi"}')
    assert load_preferences().layout == "vi"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "line 1"),
        ("[]", "object"),
        ('{"version": 2}', "newer"),
        ('{"theme": ["pink"]}', "theme must be one of"),
        ('{"colour": 1}', "'colour'"),
        ('{"keys": {"jump": "j"}}', "'jump'"),
        ('{"keys": {"undo": ""}}', "keys must"),
        ('{"keys": {"undo": "z,,u"}}', "keys must"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(text, cause):
    write(text)
    with pytest.raises(SokobanError, match=cause):
        load_preferences()


async def test_the_game_goes_on_and_leaves_a_faulty_file_alone():
    write("{oops")
    async with playing(ROOM) as player:
        await player.sees("Settings are not being")
        await player.press("t")
        assert player.app.theme == "midnight"
    assert preferences_path().read_text() == "{oops"


@pytest.mark.parametrize("layout", ["wasd", "vi"])
@pytest.mark.parametrize("rebound", [{}, {"undo": "x"}, {"hint": "x,q,r"}, {"undo": "?, H"}])
def test_no_key_does_two_things(layout, rebound):
    keys = [key for held in keymap(layout, rebound).values() for key in held.split(",")]
    assert len(set(keys)) == len(keys) >= len(ACTIONS)
    assert "?" not in keys  # Textual calls it question_mark.


def test_the_manual_names_every_action_and_setting_and_its_example_loads():
    manual = (Path(__file__).parents[2] / "docs" / "playing.md").read_text("utf-8")
    assert [name for name in (*ACTIONS, *OPTIONS) if f"`{name}`" not in manual] == []
    write(manual.split("```json")[1].split("```")[0])
    assert load_preferences().keys == {"undo": "backspace,ctrl+z"}
