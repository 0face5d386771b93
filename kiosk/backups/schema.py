"""The database's layout: which migrations it has had, and changing that all or nothing."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migrations = frozenset[tuple[str, str]]
"""The app and the name of each."""

Table = type[models.Model]

NEVER_BACKED_UP = {"sessions.session"}  # Whoever holds a session's key is signed in.


def applied() -> Migrations:
    return frozenset(MigrationRecorder(connection).applied_migrations())


def shipped() -> Migrations:
    return frozenset(MigrationLoader(None).graph.nodes)


def tables_at(migrations: Migrations) -> list[Table]:
    """The models that belong in a backup, as they were after these migrations."""
    state = MigrationLoader(None).project_state(sorted(migrations))
    left_out = NEVER_BACKED_UP | {
        model._meta.label_lower
        for model in apps.get_models()
        if not getattr(model, "backed_up", True)
    }
    return [
        model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed
        and not model._meta.proxy
        and _owner(model)._meta.label_lower not in left_out
    ]


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """One transaction that may hold migrations as well as rows."""
    try:
        # SQLite alters tables only with its checks off, and cannot switch them in a transaction.
        with connection.constraint_checks_disabled(), transaction.atomic():
            yield
    finally:
        ContentType.objects.clear_cache()


def drop_tables() -> None:
    """Those of Foyer's apps, in whichever release. Other programs' tables are left alone."""
    prefixes = ("django_", *(f"{app}_" for app, _name in applied() | shipped()))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(prefixes):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def migrate_to(migrations: Migrations) -> None:
    """Forwards only."""
    executor = MigrationExecutor(connection, _settle_constraints)
    graph = executor.loader.graph
    last = [key for key in migrations if not migrations & set(graph.node_map[key].children)]
    done = applied()
    executor.migrate(sorted(key for key in last if key not in done))


def migrate_to_latest() -> None:
    migrate_to(shipped())
    ContentType.objects.clear_cache()
    call_command("migrate", interactive=False, verbosity=0)  # Adds permissions and groups.


def _owner(model: Table) -> Table:
    """The table behind a many-to-many field goes with the model that has the field."""
    owner = model._meta.auto_created
    return owner if isinstance(owner, type) else model


def _settle_constraints(step: str, *_details: object) -> None:
    """PostgreSQL alters no table while a check of its rows is deferred."""
    if step == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
