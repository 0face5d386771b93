import asyncio
import logging

from django.core.signing import BadSignature
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.views.decorators.http import require_safe

from kiosk.voice import VoiceError, sound_at

logger = logging.getLogger(__name__)


@require_safe
async def speech(_request: HttpRequest, token: str) -> HttpResponse:
    """One sentence of a reply, as a WAV file."""
    try:
        sound = await asyncio.wrap_future(sound_at(token))
    except BadSignature:
        return HttpResponseNotFound()
    except VoiceError as error:
        logger.warning("A reply stays unspoken. %s", error)
        # Not an error status: Django would log the address, and with it the sentence.
        return HttpResponse(status=204)
    return HttpResponse(sound, content_type="audio/wav", headers={"Cache-Control": "no-store"})
