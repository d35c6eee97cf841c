"""Collections that have a name: the built-in ones, the user's own, and those to download."""

from levels.library.downloads import Download, catalogue, get
from levels.library.grouping import add
from levels.library.shelves import is_built_in, names, open_collection, remove

__all__ = [
    "Download",
    "add",
    "catalogue",
    "get",
    "is_built_in",
    "names",
    "open_collection",
    "remove",
]
