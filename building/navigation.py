"""The way in to routing for code that has a database."""

from datetime import datetime

from building.derived import Derived
from building.loaders.conditions import load_conditions
from building.loaders.plan import load_plan
from building.revisions import current_revisions
from building.routing.atlas import Atlas
from building.routing.navigator import Navigator

_atlases = Derived(lambda site_id: Atlas(load_plan(site_id)))


def atlas_for(site_id: int) -> Atlas:
    return _atlases.get(site_id, current_revisions(site_id).plan)


def navigator_for(site_id: int, now: datetime) -> Navigator:
    return Navigator(atlas_for(site_id), load_conditions(site_id, now))
