"""Every error that bad input can raise. Each message is one line, fit to show as it is."""


class SokobanError(ValueError):
    """Input that cannot be used."""


class SourceError(SokobanError):
    """A file, folder or collection that cannot be read."""


class InvalidLevelError(SokobanError):
    """A board that is not a legal level."""


class MalformedMovesError(SokobanError):
    """Text that is not LURD."""


class IllegalMoveError(SokobanError):
    """A move into a wall, or a push that is blocked."""
