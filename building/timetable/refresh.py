"""Brings a site's events in step with its calendars."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from building.history import unrecorded
from building.models import Event, Site
from building.revisions import Subject, batched_changes, raise_revision
from building.timetable.errors import CalendarError
from building.timetable.fetch import fetch
from building.timetable.isolated import read_isolated
from building.timetable.models import Feed, FeedEvent
from building.timetable.reader import Reading
from building.timetable.rooms import Rooms

logger = logging.getLogger(__name__)

INTERVAL = timedelta(minutes=15)
MOST_NOTES = 20

Details = tuple[str, datetime, datetime, int | None]


def refresh_due_feeds() -> None:
    """Safe to call often, and from several processes at once."""
    now = timezone.now()
    due = Feed.objects.filter(~Q(last_attempt__range=(now - INTERVAL, now + INTERVAL)))
    for feed in due.select_related("site"):
        is_ours = due.filter(pk=feed.pk).update(last_attempt=now)
        if is_ours:
            refresh(feed)


def refresh(feed: Feed) -> str:
    """Returns what went wrong, if anything did. The events are then left as they were."""
    # If staff change the source meanwhile, what was read from the old one is dropped.
    unchanged = Feed.objects.filter(
        pk=feed.pk, site=feed.site, url=feed.url, public_copy=feed.public_copy
    )
    now = timezone.now()
    try:
        content = fetch(feed.url, settings.FEED_HOSTS) if feed.url else feed.public_copy.encode()
        reading = read_for(feed.site, content)
    except CalendarError as error:
        logger.warning("Calendar #%d was not refreshed: %s", feed.pk, error)
        unchanged.update(last_attempt=now, last_error=str(error))
        return str(error)
    wanted, notes = _placed(feed, reading)
    with unrecorded(), batched_changes():
        if unchanged.update(last_attempt=now, last_success=now, last_error="", notes=notes):
            _store(feed, wanted)
    return ""


def read_for(site: Site, content: bytes) -> Reading:
    return read_isolated(content, site.zone, timezone.localdate(timezone=site.zone))


def _placed(feed: Feed, reading: Reading) -> tuple[set[Details], str]:
    """The events with their rooms, and what staff should know about the rest."""
    rooms = Rooms(feed.site.places.select_related("floor__building"))
    locations = {one.location for one in reading.occurrences}
    place_ids = {text: rooms.find(text) if text else feed.place_id for text in locations}
    wanted = {
        (one.title, one.starts, one.ends, place_ids[one.location])
        for one in reading.occurrences
        if place_ids[one.location] or not feed.rooms_only
    }
    unknown = sorted(text for text in locations if text and not place_ids[text])
    notes = [*reading.left_out, *(f"No single room matches “{text[:200]}”." for text in unknown)]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [f"And {len(notes) - MOST_NOTES} more."]
    return wanted, "\n".join(notes)


def _store(feed: Feed, wanted: set[Details]) -> None:
    """Touches only what differs, so that an unchanged calendar rebuilds nothing."""
    missing, stale = set(wanted), []
    for event in Event.objects.filter(origin__feed=feed):
        details = (event.name, event.starts, event.ends, event.place_id)
        if details in missing and event.site_id == feed.site_id:
            missing.remove(details)
        else:
            stale.append(event.pk)
    Event.objects.filter(pk__in=stale).delete()
    added = Event.objects.bulk_create(
        Event(site=feed.site, name=name, starts=starts, ends=ends, place_id=place_id)
        for name, starts, ends, place_id in missing
    )
    FeedEvent.objects.bulk_create(FeedEvent(feed=feed, event=event) for event in added)
    if added:
        raise_revision(feed.site_id, Subject.NAMES)
