"""How much a calendar may ask of the server."""

MEGABYTES = 10
BYTES = MEGABYTES * 1024 * 1024
FETCH_SECONDS = 20
READ_SECONDS = 30
REDIRECTS = 5
DAYS_AHEAD = 60
EVENTS = 5000

TOO_LARGE = f"The calendar is larger than {MEGABYTES} MB. Publish or export a shorter period."
