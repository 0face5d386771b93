"""What needs a member of staff's attention at a site."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from django.db.models import Sum
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils import timezone

from building.admin.base import local_time
from building.derived import Derived
from building.models import Closure, Kiosk, Site
from building.navigation import check_site
from building.revisions import current_revisions
from building.timetable.models import Feed
from kiosk import resources
from kiosk.access.presence import is_online, last_seen
from kiosk.desk.models import MissedRequest

DETAILS_SHOWN = 5

_reports = Derived(check_site)


class Urgency(StrEnum):
    FAULT = auto()
    TO_DO = auto()
    NOTE = auto()


@dataclass(frozen=True)
class Item:
    urgency: Urgency
    title: str
    url: str
    permission: str
    """Needed to follow the link. Only a fault is shown to those without it."""
    details: Sequence[str] = ()


def getting_started() -> Iterator[Item]:
    sites = reverse("admin:building_site_changelist")
    if not Site.objects.filter(is_demo=False).exists():
        hint = ["Import a building or a list of places, or add a site by hand."]
        yield Item(Urgency.TO_DO, "Add your own site", sites, "building.add_site", hint)
    elif Site.objects.filter(is_demo=True).exists():
        yield Item(Urgency.TO_DO, "Remove the sample data", sites, "building.delete_site")


def items_at(site: Site) -> list[Item]:
    kiosks = list(site.kiosks.order_by("pk"))
    return [
        *_offline(site, kiosks),
        *_broken_grammars(site),
        *_failed_feeds(site),
        *_unreachable(site, kiosks),
        *(() if site.is_demo else _set_up(site, kiosks)),
        *_missed(site),
        *_closures(site),
    ]


def _set_up(site: Site, kiosks: Sequence[Kiosk]) -> Iterator[Item]:
    has_plan = site.floors.filter(spaces__isnull=False).exists()
    unplaced = [kiosk for kiosk in kiosks if has_plan and kiosk.position is None]
    for is_done, title, model in (
        (site.places.exists(), "List the places that visitors ask for", "place"),
        (has_plan, "Import or draw a floor plan, for routes and maps", "floor"),
        (kiosks, "Add a kiosk", "kiosk"),
        (not unplaced, "Put each kiosk on the plan", "kiosk"),
    ):
        if not is_done:
            yield Item(Urgency.TO_DO, title, _list(f"building_{model}"), f"building.change_{model}")
    if not site.emergency_message:
        url = reverse("admin:building_site_change", args=[site.pk])
        yield Item(Urgency.TO_DO, "Write the emergency message", url, "building.change_site")


def _offline(site: Site, kiosks: Sequence[Kiosk]) -> Iterator[Item]:
    seen = last_seen(site.pk)
    details = [
        f"{kiosk}: last seen {local_time(seen.get(kiosk.pk), site) or 'never'}"
        for kiosk in kiosks
        if not is_online(seen.get(kiosk.pk))
    ]
    if details:
        title = f"{_some(len(details), 'kiosk')} offline"
        yield Item(Urgency.FAULT, title, _list("building_kiosk"), "building.view_kiosk", details)


def _broken_grammars(site: Site) -> Iterator[Item]:
    if details := resources.set_aside(site.pk):
        title = f"{_some(len(details), 'grammar')} set aside until mended"
        yield Item(Urgency.FAULT, title, _list("kiosk_grammar"), "kiosk.view_grammar", details)


def _failed_feeds(site: Site) -> Iterator[Item]:
    failed = Feed.objects.filter(site=site).exclude(last_error="")
    if details := [f"{feed}: {feed.last_error}" for feed in failed]:
        title = f"{_some(len(details), 'calendar')} failed to refresh"
        yield Item(Urgency.FAULT, title, _list("timetable_feed"), "timetable.view_feed", details)


def _unreachable(site: Site, kiosks: Sequence[Kiosk]) -> Iterator[Item]:
    version = (current_revisions(site.pk).plan, *(kiosk.position for kiosk in kiosks))
    report = _reports.get(site.pk, version)
    if not (report.rooms and report.problems):  # With no plan, that is a step of the set-up.
        return
    cut_off = report.rooms - report.reachable
    title = f"{_some(len(report.problems), 'problem')} with the routes"
    yield Item(
        Urgency.FAULT if cut_off else Urgency.TO_DO,
        f"{_some(cut_off, 'room')} cannot be reached" if cut_off else title,
        reverse("admin:building_site_check", args=[site.pk]),
        "building.view_site",
        [f"{problem.name}: {problem.reason}" for problem in report.problems[:DETAILS_SHOWN]],
    )


def _missed(site: Site) -> Iterator[Item]:
    if total := MissedRequest.objects.filter(site=site).aggregate(total=Sum("count"))["total"]:
        url = reverse("admin:desk_missedrequest_changelist", query={"site": site.pk})
        title = f"{_some(total, 'missed request')} to go through"
        yield Item(Urgency.TO_DO, title, url, "desk.view_missedrequest")


def _closures(site: Site) -> Iterator[Item]:
    now = timezone.now()
    in_force = Closure.not_over(site.pk, now).filter(starts__lte=now)
    if total := in_force.count():
        shown = in_force.select_related("place", "space", "door", "connector", "link")
        yield Item(
            Urgency.NOTE,
            f"{_some(total, 'closure')} in force",
            _list("building_closure"),
            "building.view_closure",
            [
                f"{closure}, until {local_time(closure.ends, site) or 'further notice'}"
                for closure in shown[:DETAILS_SHOWN]
            ],
        )


def _list(model: str) -> str:
    return reverse(f"admin:{model}_changelist")


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"
