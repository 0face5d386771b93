"""A grammar's text from and to a .jsgf file."""

import re

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

from nlu.files import decode
from nlu.grammar.parser import MAX_CHARACTERS

_ENCODING = re.compile(r"\A(\s*#JSGF[ \t]+[^\s;]+[ \t]+)([^\s;]+)", re.IGNORECASE)


def read(file: "UploadedFile[bytes]") -> str:
    """Its errors of syntax are left for the editor to show."""
    if (file.size or 0) > MAX_CHARACTERS:
        raise ValidationError(f"A grammar file may have at most {MAX_CHARACTERS:,} bytes.")
    content = file.read()
    declared = _ENCODING.match(content.decode("latin-1"))
    try:
        text: str = content.decode(declared[2]) if declared else decode(content)
    except (LookupError, ValueError):
        raise ValidationError(
            f"{file.name} is not text in the encoding that its header names. Save it as UTF-8."
        ) from None
    if not (text := text.removeprefix("\ufeff")).strip():
        raise ValidationError(f"{file.name} is empty.")
    return as_utf8(text)


def as_utf8(text: str) -> str:
    """With a header that is true of the text once it is written out."""
    return _ENCODING.sub(r"\1UTF-8", re.sub(r"\r\n?", "\n", text))
