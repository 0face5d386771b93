"""A site's colour and logo, made fit for the screen."""

import io
from typing import IO

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from PIL import Image, ImageColor, ImageOps

from kiosk.screen.models import USUAL_COLOUR, Look

LEAST_CONTRAST = 5.5
"""Against white. WCAG asks for 4.5, which must also hold on the colour's own pale tints."""
LOGO_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
LOGO_SIZE = (960, 240)
LARGEST_LOGO_MB = 10
MOST_LOGO_MEGAPIXELS = 40


def look_of(site_id: int) -> Look:
    return Look.objects.filter(site_id=site_id).first() or Look(colour=USUAL_COLOUR)


def readable(colour: str) -> str:
    """The same hue, as much darker as white text on it needs."""
    channels = [float(value) for value in ImageColor.getrgb(colour)]
    while 1.05 / (_luminance(channels) + 0.05) < LEAST_CONTRAST:
        channels = [0.97 * value for value in channels]
    return "#" + bytes(map(int, channels)).hex()


def as_logo(upload: IO[bytes]) -> bytes:
    """A small PNG, so that nothing else in the uploaded file ever reaches a browser."""
    content = upload.read(LARGEST_LOGO_MB * 2**20 + 1)
    if len(content) > LARGEST_LOGO_MB * 2**20:
        raise ValidationError(f"A logo may have up to {LARGEST_LOGO_MB} MB.")
    too_many_pixels = ValidationError(f"A logo may have up to {MOST_LOGO_MEGAPIXELS} megapixels.")
    try:
        with Image.open(io.BytesIO(content), formats=LOGO_FORMATS) as image:
            if image.width * image.height > MOST_LOGO_MEGAPIXELS * 10**6:
                raise too_many_pixels
            logo = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError("This is not a whole PNG, JPEG, WebP or GIF picture.") from None
    logo.thumbnail(LOGO_SIZE)
    logo.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def logo_response(site_id: int) -> HttpResponse:
    try:
        with look_of(site_id).logo.open("rb") as logo:
            return HttpResponse(logo.read(), content_type="image/png")
    except (ValueError, FileNotFoundError):  # There is none, or its file has gone.
        raise Http404 from None


def _luminance(channels: list[float]) -> float:
    shares = (value / 255 for value in channels)
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
