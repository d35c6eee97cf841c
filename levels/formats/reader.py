"""Reading one file's content, whichever format it is in."""

import re

from levels.collection import Collection
from levels.errors import SourceError
from levels.formats.slc import read_slc
from levels.formats.sok_reader import read_sok
from levels.limits import MAX_BYTES, TOO_LARGE, Allowance

_XML = re.compile(r"[\s\ufeff]*+<(?:\?xml|!DOCTYPE|!--|SokobanLevels)")


def parse(text: str) -> Collection:
    """The levels in SOK, XSB or SLC text: none at all if it holds no board."""
    if len(text) > MAX_BYTES:
        raise SourceError(TOO_LARGE)
    return read_slc(text.lstrip("\ufeff \t\r\n")) if _XML.match(text) else read_sok(text)


def parse_bytes(content: bytes, allowance: Allowance | None = None) -> Collection:
    """Like `parse`, for text in any common encoding."""
    import chardet  # Only files from elsewhere need it, and it is slow to load.

    # Pages of ASCII boards would outvote the few accents, and José would come out as Thai.
    lines = content.splitlines(keepends=True)
    sample = b"".join([line for line in lines if not line.isascii() or b"\0" in line])
    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(sample, encoding_era=era, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise SourceError("it is not a text file")
    text = content.decode(encoding, errors="replace")
    if not _XML.match(text):
        return read_sok(text, allowance)
    # An editor that saves as Unicode leaves the old declaration, but Unicode is unmistakable.
    return parse(text) if encoding.lower().startswith("utf") else read_slc(content.lstrip())
