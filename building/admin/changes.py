"""Closures and moves."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone

from building.admin.base import TrackedAdmin, local_time
from building.models import Closure, Move
from building.models.changes import Temporary
from building.revisions import batched_changes

Change = TypeVar("Change", bound=Temporary)


def close_action(field: str) -> Callable[..., HttpResponse | None]:
    """An action that opens the closure form with the selected row filled in."""

    @admin.action(description="Close for a while…")
    def close(
        modeladmin: admin.ModelAdmin[Any], request: HttpRequest, rows: QuerySet[Any]
    ) -> HttpResponse | None:
        if rows.count() != 1:
            modeladmin.message_user(request, "Select one at a time to close.", messages.WARNING)
            return None
        row = rows.get()
        query = {"site": row.owning_site_id, field: row.pk}
        return redirect(reverse("admin:building_closure_add", query=query))

    return close


class TemporaryAdmin(TrackedAdmin[Change]):
    list_filter = ("site",)
    actions = ("end_now",)

    @admin.display(boolean=True, description="In force")
    def in_force(self, change: Change) -> bool:
        now = timezone.now()
        return change.starts <= now and (change.ends is None or now < change.ends)

    @admin.display(description="From", ordering="starts")
    def since(self, change: Change) -> str:
        return local_time(change.starts, change.site)

    @admin.display(description="Until", ordering="ends")
    def until(self, change: Change) -> str:
        return local_time(change.ends, change.site) or "Further notice"

    @admin.action(description="End now", permissions=["change"])
    def end_now(self, request: HttpRequest, changes: QuerySet[Change]) -> None:
        now = timezone.now()
        running = list(changes.filter(Q(ends=None) | Q(ends__gt=now), starts__lt=now))
        with batched_changes():
            for change in running:
                change.ends = now
                change.save()
        self.message_user(request, f"Ended: {len(running)}.")


@admin.register(Closure)
class ClosureAdmin(TemporaryAdmin[Closure]):
    related = (
        "site", "place", "space__floor__building", "door__floor__building", "connector", "link",
    )  # fmt: skip
    list_display = ("__str__", "reason", "since", "until", "in_force")
    autocomplete_fields = ("place", "connector", "space", "door", "link")
    fieldsets = (
        (None, {"fields": ("site",)}),
        ("What is closed", {"fields": autocomplete_fields}),
        ("Why and when", {"fields": ("reason", "starts", "ends")}),
    )


@admin.register(Move)
class MoveAdmin(TemporaryAdmin[Move]):
    related = ("site", "place", "to_place")
    list_display = ("place", "to_place", "since", "until", "in_force")
    autocomplete_fields = ("place", "to_place")
    fields = ("site", "place", "to_place", "starts", "ends")
