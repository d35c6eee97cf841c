"""Where a user's progress, settings and added collections live."""

import os
from pathlib import Path


def home() -> Path:
    """`SOKOTUI_HOME`, or the system's folder for user data. It may not exist yet."""
    if moved := os.environ.get("SOKOTUI_HOME"):
        return Path(moved).expanduser()
    from platformdirs import user_data_path

    return user_data_path("sokotui", appauthor=False)
