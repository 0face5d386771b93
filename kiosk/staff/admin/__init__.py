"""The pages for accounts and history. Importing the modules registers them."""

from kiosk.staff.admin import accounts, history

__all__ = ["accounts", "history"]
