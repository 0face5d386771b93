"""Turns the bytes of a text file into text."""

from charset_normalizer import from_bytes

# Short Western texts fit dozens of code pages; these are the ones that editors really save.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> str:
    best = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return str(best) if best else content.decode()
