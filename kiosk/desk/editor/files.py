"""A grammar's text from and to a .jsgf file."""

import re

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

from nlu.grammar.files import HEADER_ENCODING, text_of
from nlu.grammar.parser import MAX_CHARACTERS
from nlu.grammar.tree import GrammarError


def read(file: "UploadedFile[bytes]") -> str:
    """Its errors of syntax are left for the editor to show."""
    if (file.size or 0) > MAX_CHARACTERS:
        raise ValidationError(f"A grammar file may have at most {MAX_CHARACTERS:,} bytes.")
    try:
        text = text_of(file.read(), file.name or "The file")
    except GrammarError as error:
        raise ValidationError(f"{error}.") from None
    if not (text := text.removeprefix("\ufeff")).strip():
        raise ValidationError(f"{file.name} is empty.")
    return as_utf8(text)


def as_utf8(text: str) -> str:
    """With a header that is true of the text once it is written out."""
    return HEADER_ENCODING.sub(r"\1UTF-8", re.sub(r"\r\n?", "\n", text))
