"""What a Sokoban puzzle is: levels, rules, moves, file formats and collections."""

from levels.errors import (
    IllegalMoveError,
    InvalidLevelError,
    MalformedMovesError,
    SokobanError,
    SourceError,
)
from levels.level import Level, Position, Record
from levels.routes import Push, lurd_of_pushes, walk
from levels.rules import Replay, replay

__all__ = [
    "IllegalMoveError",
    "InvalidLevelError",
    "Level",
    "MalformedMovesError",
    "Position",
    "Push",
    "Record",
    "Replay",
    "SokobanError",
    "SourceError",
    "lurd_of_pushes",
    "replay",
    "walk",
]
