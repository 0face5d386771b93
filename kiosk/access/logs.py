"""Keeps secrets and visitors' words out of the log, whichever library writes the line."""

import logging
import re
import traceback
from typing import Any

from django.db import OperationalError

HIDDEN = r"\1[hidden]"
SECRETS = tuple(
    re.compile(pattern)
    for pattern in (
        r"(://)[^\s/]+(?=@)",  # A password in an address.
        r"((?:https?|webcal)://[^\s/]+/)[^\s'\"]+",  # A calendar's address is its password.
        r"(/(?:speech|route|codes|study|first-account)/)(?!\w+\.py\b)[^\s'\"]+",  # Signed links.
        r"(\?)[\w.-]+=[^\s'\"]+",
        r"(\bfoyer_)[\w-]{40,}",  # An API token.
    )
)
ABOUT_THE_MACHINE = (OSError, OperationalError, ImportError, MemoryError)
"""Any other exception may quote what it failed on, which may be what a visitor said."""


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another formatter may have left the whole traceback here.
        text = super().format(record)
        for secret in SECRETS:
            text = secret.sub(HIDDEN, text)
        return text

    def formatException(self, exc_info: Any) -> str:  # noqa: N802 - The name is logging's.
        chain: list[BaseException] = []
        error = exc_info[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to:\n".join(map(_describe, reversed(chain)))


def _describe(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    message = f": {error}" if isinstance(error, ABOUT_THE_MACHINE) else ""
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}{message}"
