"""Finds the token that a program has sent."""

from django.http import HttpRequest

from kiosk.access.models import Token, digest_of


def token_of(request: HttpRequest) -> Token | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    tokens = Token.objects.select_related("site", "kiosk")
    return tokens.filter(digest=digest_of(secret.strip())).first()
