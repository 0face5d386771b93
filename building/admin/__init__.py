"""The staff's pages for sites, plans and the directory. Importing the modules registers them."""

from building.admin import changes, directory, plan, site

__all__ = ["changes", "directory", "plan", "site"]
