"""What a browser sees until it is paired."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from kiosk.access.models import new_secret
from kiosk.access.pairing import code_for, keep_secret, pairing_of, secret_in


@never_cache
def pairing_page(request: HttpRequest) -> HttpResponse:
    secret = secret_in(request.COOKIES) or new_secret()
    context = {"code": code_for(secret)}
    response = render(request, "access/pairing.html", context, status=HTTPStatus.FORBIDDEN)
    keep_secret(secret, request, response)
    return response


@require_safe
@never_cache
def pairing_status(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"paired": pairing_of(request.COOKIES) is not None})
