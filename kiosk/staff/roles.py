"""The ready-made groups. They are renewed at each migration, so they cover new models too."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission


@dataclass(frozen=True)
class Role:
    """Each name is an app's label, a model's ("building.closure"), or "*" for everything."""

    name: str
    manages: tuple[str, ...]
    views: tuple[str, ...] = ()
    only_views: tuple[str, ...] = ()

    def grants(self, permission: Permission) -> bool:
        kind = permission.content_type
        names = {"*", kind.app_label, f"{kind.app_label}.{kind.model}"}
        if permission.codename.startswith("view_"):
            return not names.isdisjoint((*self.manages, *self.views))
        return not names.isdisjoint(self.manages) and names.isdisjoint(self.only_views)


FRONT_DESK = Role(
    "Front desk",
    # Teaching a missed request makes answers and saved examples, and they can mend their own.
    manages=(
        "screen.notice", "building.closure", "building.move", "desk.missedrequest",
        "kiosk.staffanswer", "kiosk.savedexample",
    ),
    # A closure's form searches the places, spaces, doors, lifts and links.
    views=(
        "building.place", "building.openinghours", "building.space", "building.door",
        "building.connector", "building.link", "building.event", "timetable.holiday",
        "staff.change",
    ),
)  # fmt: skip
DIRECTORY_EDITORS = Role(
    "Directory editors",
    manages=(*FRONT_DESK.manages, "building", "timetable"),
    views=("staff.change", "desk.dayofuse"),
    only_views=("building.site",),
)
ADMINISTRATORS = Role("Administrators", manages=("*",))
ROLES = (FRONT_DESK, DIRECTORY_EDITORS, ADMINISTRATORS)


def renew_groups(using: str, **_: Any) -> None:
    # Django makes each app's permissions in turn, and some apps come after this one.
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0, using=using)
    permissions = list(Permission.objects.using(using).select_related("content_type"))
    for role in ROLES:
        group, _created = Group.objects.using(using).get_or_create(name=role.name)
        group.permissions.set([one for one in permissions if role.grants(one)])
