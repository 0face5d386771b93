"""How a browser becomes a kiosk.

The browser keeps a secret in a cookie, and shows a code derived from it. Nothing is stored until
staff confirm that code, so strangers cannot fill the database, and reading a code off a screen
is no use without the cookie.
"""

import re
from collections.abc import Mapping
from datetime import timedelta

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from kiosk.access.models import CLAIM_WITHIN, Pairing, digest_of

COOKIE = "foyer_screen"
COOKIE_LIFETIME = timedelta(days=400)  # The most that browsers allow. Each use renews it.
ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"  # Without 0, O, 1 and I, which look alike.
CODE_LENGTH = 8


def code_for(secret: str) -> str:
    digest = salted_hmac("kiosk.access.pairing", secret, algorithm="sha256").digest()
    return _finished("".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[: CODE_LENGTH - 1]))


def read_code(typed: str) -> str | None:
    """The code as screens show it, or None if a character is wrong or missing."""
    characters = "".join(filter(str.isalnum, typed.upper()))
    if len(characters) != CODE_LENGTH or not set(characters) <= set(ALPHABET):
        return None
    code = _finished(characters[:-1])
    return code if code[-1] == characters[-1] else None


def secret_in(cookies: Mapping[str, str]) -> str | None:
    secret = cookies.get(COOKIE, "")
    return secret if re.fullmatch(r"[\w-]{40,64}", secret, re.ASCII) else None


def pairing_of(cookies: Mapping[str, str]) -> Pairing | None:
    """The browser's pairing, which it claims here if staff have just confirmed its code."""
    if not (secret := secret_in(cookies)):
        return None
    own = Pairing.objects.select_related("kiosk").filter(digest=digest_of(secret))
    if pairing := own.first():
        return pairing
    offered = Pairing.objects.filter(
        code=code_for(secret), digest="", confirmed_at__gt=timezone.now() - CLAIM_WITHIN
    )
    if offered.exists():  # Looking first spares strangers' requests the write lock.
        offered.update(digest=digest_of(secret))
    return own.first()


def keep_secret(secret: str, request: HttpRequest, response: HttpResponseBase) -> None:
    response.set_cookie(
        COOKIE, secret, COOKIE_LIFETIME, secure=request.is_secure(), httponly=True, samesite="Lax"
    )


def _finished(characters: str) -> str:
    """Adds the check character. Odd weights make it differ after any single slip."""
    total = sum((2 * at + 1) * ALPHABET.index(one) for at, one in enumerate(characters))
    return f"{characters[:4]}-{characters[4:]}{ALPHABET[total % len(ALPHABET)]}"
