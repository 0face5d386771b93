from kiosk.desk.admin import misses, privacy, usage

__all__ = ["misses", "privacy", "usage"]
