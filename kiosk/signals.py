"""What the doors to the engine tell the rest of the project."""

from django.dispatch import Signal

answered = Signal()
"""Sent with `site_id`, `answer` and `seconds` once a visitor has had an answer."""
