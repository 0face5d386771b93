"""Small calendars in the shapes that Outlook and Google publish, and a server for them."""

import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OUTLOOK_ZONE = """
    BEGIN:VTIMEZONE
    TZID:{name}
    BEGIN:STANDARD
    DTSTART:16010101T020000
    TZOFFSETFROM:-0400
    TZOFFSETTO:-0500
    RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=1SU;BYMONTH=11
    END:STANDARD
    BEGIN:DAYLIGHT
    DTSTART:16010101T020000
    TZOFFSETFROM:-0500
    TZOFFSETTO:-0400
    RRULE:FREQ=YEARLY;INTERVAL=1;BYDAY=2SU;BYMONTH=3
    END:DAYLIGHT
    END:VTIMEZONE
"""


def calendar(*parts):
    lines = "\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *parts, "END:VCALENDAR"]).splitlines()
    return "".join(f"{line.strip()}\r\n" for line in lines if line.strip()).encode()


def event(title, *lines, uid=None):
    return "\n".join(
        ["BEGIN:VEVENT", f"UID:{uid or title}", f"SUMMARY:{title}", *lines, "END:VEVENT"]
    )


def soon(title, *lines):
    starts = datetime.now(UTC) + timedelta(days=1)
    return event(title, f"DTSTART:{starts:%Y%m%d}T150000Z", "DURATION:PT1H", *lines)


class Publisher(BaseHTTPRequestHandler):
    """A page is its bytes, an address to redirect to, or a function that writes the answer."""

    def do_GET(self):
        self.server.requests.append((self.headers["Host"], self.path))
        page = self.server.pages.get(self.path)
        with suppress(ConnectionError):
            if callable(page):
                page(self.wfile)
            elif isinstance(page, str):
                self.send_response(302)
                self.send_header("Location", page)
                self.end_headers()
            else:
                self.send_response(200 if page else 404)
                self.end_headers()
                self.wfile.write(page or b"")

    def log_message(self, *_):
        pass


@contextmanager
def publishing():
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.pages, server.requests = {}, []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()
