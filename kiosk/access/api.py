"""POST /api/ask: the kiosk's answers, for robots and other programs."""

import json
import tempfile
import time
from dataclasses import asdict
from enum import StrEnum, auto
from functools import partial
from http import HTTPStatus
from pathlib import Path
from typing import IO, Any

from channels.db import database_sync_to_async
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from kiosk import decoding, engine, voice
from kiosk.access.question import Question
from kiosk.access.tokens import token_of
from kiosk.answer import Answer
from kiosk.dialogue.touch import PlaceTapped
from kiosk.dialogue.turn import State
from kiosk.engine import Request, Spoken, Typed
from kiosk.management.requests import speech_in_file
from kiosk.protocol import RefusalError
from kiosk.server.announcing import announce_answer
from nlu.arrays import Floats
from nlu.cascade import RequestTooLongError
from nlu.models import ModelUnavailableError
from nlu.speech.audio import AudioError, SpeechTooLongError

MAX_MEGABYTES = 12  # A minute of stereo WAV at 48 kHz.
FORMS = ("multipart/form-data", "application/x-www-form-urlencoded")

in_a_thread = partial(database_sync_to_async, thread_sensitive=False)


class Code(StrEnum):
    BAD_REQUEST = auto()
    UNAUTHORISED = auto()
    TOO_LONG = auto()
    BUSY = auto()
    SPEECH_UNAVAILABLE = auto()


STATUSES = {
    Code.BAD_REQUEST: HTTPStatus.BAD_REQUEST,
    Code.UNAUTHORISED: HTTPStatus.UNAUTHORIZED,
    Code.TOO_LONG: HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    Code.BUSY: HTTPStatus.SERVICE_UNAVAILABLE,
    Code.SPEECH_UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
}
HEADERS = {Code.UNAUTHORISED: {"WWW-Authenticate": "Bearer"}, Code.BUSY: {"Retry-After": "1"}}


class ApiError(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


@csrf_exempt  # No cookie counts here, so another site has nothing to borrow.
@require_POST
async def ask(request: HttpRequest) -> JsonResponse:
    try:
        question = await in_a_thread(_read)(request)
        answer, seconds = await _answer(question)
    except ApiError as error:
        fields = {"code": error.code, "error": str(error)}
        return JsonResponse(fields, status=STATUSES[error.code], headers=HEADERS.get(error.code))
    announce_answer(question.where.site_id, answer, seconds)
    return JsonResponse({**asdict(answer), "speech": voice.speech_addresses(answer.reply)})


def _read(request: HttpRequest) -> Question:
    if (token := token_of(request)) is None:
        message = "Send a token from the admin, as “Authorization: Bearer TOKEN”."
        raise ApiError(Code.UNAUTHORISED, message)
    if request.GET:
        raise ApiError(Code.BAD_REQUEST, "Send the fields in the body, not in the address.")
    question = Question(token, *_fields(request))
    if not question.is_valid():
        raise ApiError(Code.BAD_REQUEST, question.complaint())
    return question


def _fields(request: HttpRequest) -> tuple[Any, Any]:
    length = request.headers.get("Content-Length", "")
    too_large = ApiError(
        Code.TOO_LONG, f"The request is too large. A file may have {MAX_MEGABYTES} MB."
    )
    if length.isdecimal() and int(length) > MAX_MEGABYTES * 2**20:
        raise too_large
    try:
        if request.content_type in FORMS:
            return request.POST, request.FILES
        fields = json.loads(request.body)
    except SuspiciousOperation:  # Django's own limits on text and on the number of fields.
        raise too_large from None
    except json.JSONDecodeError as error:
        message = f"The body is not a JSON object or a form. {error}."
        raise ApiError(Code.BAD_REQUEST, message) from None
    except (ValueError, RecursionError, MultiPartParserError):
        fields = None
    if not isinstance(fields, dict):
        raise ApiError(Code.BAD_REQUEST, "The body must be a JSON object or a form.")
    return {name: _as_in_a_form(name, value) for name, value in fields.items()}, None


def _as_in_a_form(name: str, value: object) -> str:
    if isinstance(value, list | dict):
        raise ApiError(Code.BAD_REQUEST, f"{name[:50]!r} must not be a list or an object.")
    # JSON allows half characters, which no database stores.
    return "" if value is None else str(value).encode(errors="replace").decode()


async def _answer(question: Question) -> tuple[Answer, float]:
    work = partial(_ask_the_engine, question)
    try:
        is_spoken = question.cleaned_data["audio"] is not None
        result: tuple[Answer, float] = await (
            decoding.submit(work) if is_spoken else in_a_thread(work)()
        )
    except (RequestTooLongError, SpeechTooLongError) as error:
        raise ApiError(Code.TOO_LONG, str(error)) from None
    except AudioError:
        raise ApiError(Code.BAD_REQUEST, "audio is not a sound file that can be read.") from None
    except ModelUnavailableError:
        raise ApiError(Code.SPEECH_UNAVAILABLE, "The speech model is missing.") from None
    except RefusalError as refusal:
        raise ApiError(Code.BUSY, str(refusal)) from None
    return result


def _ask_the_engine(question: Question) -> tuple[Answer, float]:
    started = time.perf_counter()
    state = State(step_free=question.cleaned_data["step_free"])
    _, answer = engine.ask(_request_in(question), state, question.where)
    return answer, time.perf_counter() - started


def _request_in(question: Question) -> Request:
    if upload := question.cleaned_data["audio"]:
        return Spoken(_speech_in(upload))
    if text := question.cleaned_data["text"]:
        return Typed(text)
    return PlaceTapped(question.cleaned_data["place"])


def _speech_in(upload: IO[bytes]) -> Floats:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sound")
        file.write_bytes(upload.read())
        return speech_in_file(file)
