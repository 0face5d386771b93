"""An installation as staff leave it, and the backup of one that every later release must open.

`python -m tests.reliability.sample 0.1.0` writes backups/0.1.0.zip. Run it for each release,
and keep the older files: each stands for backups that people hold.
"""

import io
import json
import re
import sys
import tempfile
from pathlib import Path

from tests.server import manage

KEPT_BACKUPS = Path(__file__).parent / "backups"
USERNAME, PASSWORD = "ada", "a password for tests"
NOTICE = "Zoë’s talk has moved to the “Forum” — 2 pm"
GRAMMAR = "#JSGF V1.0;\ngrammar wifi;\npublic <wifi> = what is the wifi password;\n"


def run(data, *arguments, **variables):
    result = manage(data, *map(str, arguments), **variables)
    assert result.returncode == 0, result.stderr
    return result.stdout


def python(data, code, **variables):
    """What `code` prints, with this module as `sample`."""
    prelude = "from tests.reliability import sample\n"
    return run(data, "shell", "--no-imports", "--command", prelude + code, **variables)


def furnish():
    """The demo, an administrator, a notice, a grammar and an upload."""
    from django.contrib.auth.models import User
    from django.core.files.base import ContentFile
    from django.core.management import call_command
    from PIL import Image

    from building.demo import load_demo
    from kiosk.screen.models import Look

    call_command("migrate", verbosity=0)
    site = load_demo()
    User.objects.create_superuser(USERNAME, password=PASSWORD)
    site.notices.create(message=NOTICE)
    site.grammars.create(text=GRAMMAR)
    Image.new("RGB", (8, 8), "teal").save(logo := io.BytesIO(), "PNG")
    Look.objects.get_or_create(site=site)[0].logo.save("logo.png", ContentFile(logo.getvalue()))


def fill_every_table():
    """A made-up row for each model that has none, so that every kind of field is tried."""
    from django.apps import apps
    from model_bakery import baker

    for model in apps.get_models():
        if not model._base_manager.exists():
            links = {
                field.name: field.related_model._base_manager.first()
                for field in model._meta.concrete_fields
                if field.is_relation and not field.null
            }
            row = baker.prepare(model, **{k: v for k, v in links.items() if v}, _save_related=True)
            model._base_manager.bulk_create([row])


def print_everything():
    """Every value that a backup must keep, as the ORM reads it."""
    from django.apps import apps

    for model in apps.get_models(include_auto_created=True):
        if getattr(model, "backed_up", True) and model._meta.app_label != "sessions":
            for row in model._base_manager.order_by("pk").values():
                text = json.dumps(row, default=str, sort_keys=True)
                # JSON in PostgreSQL knows no negative zero.
                print(model._meta.label, re.sub(r"-0\.0\b", "0.0", text))


if __name__ == "__main__":
    (name,) = sys.argv[1:]
    with tempfile.TemporaryDirectory() as folder:
        python(Path(folder), "sample.furnish()")
        print(run(Path(folder), "backup", KEPT_BACKUPS / f"{name}.zip"), end="")
