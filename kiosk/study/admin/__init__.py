"""The staff's pages for studies."""

from kiosk.study.admin import recordings, studies

__all__ = ["recordings", "studies"]
