"""Imports a building into a site, keeping whatever staff have corrected since the last time."""

from building.importing.store import ImportReport, import_building

__all__ = ["ImportReport", "import_building"]
