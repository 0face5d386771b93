"""The kiosk's screen, and the data that it fetches again after each change."""

from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from building.drawing import site_map
from building.models import Kiosk
from kiosk.web.examples import example_requests


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    kiosks = Kiosk.objects.select_related("site").order_by("site__is_demo", "site__name", "name")
    if len(kiosks) == 1:
        return redirect("kiosk", kiosks[0].slug)
    return render(request, "kiosk/home.html", {"kiosks": kiosks})


@require_safe
@never_cache
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "kiosk/screen.html", {"kiosk": _kiosk(slug)})


@require_safe
@never_cache
def about(_request: HttpRequest, slug: str) -> JsonResponse:
    kiosk = _kiosk(slug)
    return JsonResponse(
        {
            "site": kiosk.site.name,
            "time_zone": kiosk.site.time_zone,
            "here": asdict(kiosk.position) if kiosk.position else None,
            "examples": example_requests(kiosk.site),
        }
    )


@require_safe
@never_cache
def floor_plans(_request: HttpRequest, slug: str) -> JsonResponse:
    return JsonResponse(asdict(site_map(_kiosk(slug).site_id)))


def _kiosk(slug: str) -> Kiosk:
    return get_object_or_404(Kiosk.objects.select_related("site"), slug=slug)
