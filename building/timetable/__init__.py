"""Holidays, and events that come from iCalendar files and feeds."""
