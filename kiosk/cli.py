"""The `foyer` command: Django's command line, with messages in place of tracebacks."""

import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection

from nlu.models import ModelUnavailableError

INTERRUPTED = 130


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "kiosk.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):  # Names have accents, whatever the locale.
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        django.setup()
        execute_from_command_line()
    except (ImproperlyConfigured, ModelUnavailableError) as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(_explain(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _explain(error: DatabaseError) -> str:
    if _lacks_migrations():
        return "The database is not set up for this release. Run the migrate command first."
    return f"The database cannot be used: {str(error).strip()}"


def _lacks_migrations() -> bool:
    from django.db.migrations.executor import MigrationExecutor  # Slow, and seldom needed.

    try:
        executor = MigrationExecutor(connection)
        return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
    except DatabaseError:
        return False
