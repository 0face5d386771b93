"""The address that monitors and load balancers ask."""

import logging
from http import HTTPStatus

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from building.models import Site

logger = logging.getLogger(__name__)


@require_safe
@never_cache
def healthz(_request: HttpRequest) -> JsonResponse:
    """Fails only when visitors would get no answer. Open to all, so it tells nothing else."""
    try:
        Site.objects.exists()
    except DatabaseError as error:
        logger.warning("The database cannot be read: %s", error)
        return JsonResponse({"status": "no_database"}, status=HTTPStatus.SERVICE_UNAVAILABLE)
    return JsonResponse({"status": "ok"})
