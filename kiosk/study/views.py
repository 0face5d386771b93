"""A participant's pages. The key in each address is all that lets anyone in."""

from http import HTTPStatus
from typing import IO, cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from kiosk.study.dealing import next_turn
from kiosk.study.models import Participant, Recording, Study
from kiosk.study.sound import read_as_wav
from nlu.speech.audio import MAX_SECONDS, AudioError


@never_cache
def consent(request: HttpRequest, key: str) -> HttpResponse:
    study = get_object_or_404(Study, key=key)
    has_room = study.is_open and study.participants.count() < study.places
    is_recruiting = has_room and study.prompts.exists()
    if is_recruiting and request.POST.get("agree"):
        return redirect(study.participants.create(consent=study.consent).path)
    return render(request, "study/consent.html", {"study": study, "is_recruiting": is_recruiting})


@never_cache
def session(request: HttpRequest, key: str) -> HttpResponse:
    participant = Participant.objects.filter(key=key).first()
    if participant is None:
        return render(request, "study/withdrawn.html", status=HTTPStatus.NOT_FOUND)
    context = {
        "study": participant.study,
        "participant": participant,
        "turn": next_turn(participant) if participant.study.is_open else None,
        "max_seconds": MAX_SECONDS,
    }
    return render(request, "study/session.html", context)


@require_POST
def record(request: HttpRequest, key: str, prompt_id: int) -> HttpResponse:
    participant = get_object_or_404(Participant, key=key)
    prompt = get_object_or_404(participant.study.prompts, pk=prompt_id)
    rate = request.GET.get("rate", "")[:7]
    try:
        wav = read_as_wav(cast("IO[bytes]", request), int(rate) if rate.isdecimal() else 0)
    except AudioError as error:
        return JsonResponse({"error": str(error)}, status=HTTPStatus.BAD_REQUEST)
    with transaction.atomic():
        if not (participant.study.is_open and next_turn(participant)):
            message = _("This study takes no more recordings from you.")
            return JsonResponse({"error": message}, status=HTTPStatus.CONFLICT)
        Recording.objects.get_or_create({"wav": wav}, participant=participant, prompt=prompt)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
def withdraw(request: HttpRequest, key: str) -> HttpResponse:
    get_object_or_404(Participant, key=key).delete()
    return render(request, "study/withdrawn.html", {"just_now": True})
