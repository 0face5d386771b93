class CalendarError(Exception):
    """Says why a calendar cannot be used, in words for staff. It never holds a feed's address."""
