"""Lets an open page see that the server now has other files than it was made from."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings


@cache
def release() -> str:
    static = Path(settings.STATICFILES_DIRS[0])
    digest = hashlib.sha256()
    for folder in (static, static.with_name("templates") / "kiosk"):
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
