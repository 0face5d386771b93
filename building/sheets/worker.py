"""The process that opens a plan: the file on standard input, a pickled result on the output."""

import io
import pickle
import sys

from PIL import Image, ImageOps

from building.importers.draft import BadFile
from building.sheets.pdf import read_pdf
from building.sheets.sheet import SHEET_PIXELS, Pages, Sheet, sheet_of
from building.sheets.svg import read_svg

MOST_MEGAPIXELS = 80


def read(data: bytes, page: int | None) -> Sheet | Pages:
    """A refusal's message lacks its subject, the file's name."""
    if data.startswith((b"\x89PNG", b"\xff\xd8\xff")):
        return _read_bitmap(data)
    if b"%PDF-" in data[:1024]:
        return read_pdf(data, page)
    if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<"):
        return read_svg(data)
    raise BadFile("is not a PDF, SVG, PNG or JPEG file.")


def _read_bitmap(data: bytes) -> Sheet:
    Image.MAX_IMAGE_PIXELS = None  # The limit below gives a better message.
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG"))
        if image.width * image.height > MOST_MEGAPIXELS * 1e6:
            size = f"{image.width:,} × {image.height:,}"
            raise BadFile(f"is {size} pixels, which is more than {MOST_MEGAPIXELS} million.")
        if image.mode == "I;16":
            image = image.point(lambda grey: grey / 256)
        image = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, SyntaxError) as error:
        raise BadFile("is a damaged picture.") from error
    image.thumbnail((SHEET_PIXELS, SHEET_PIXELS), Image.Resampling.BOX)
    return sheet_of(image)


if __name__ == "__main__":
    result: Sheet | Pages | str
    try:
        result = read(sys.stdin.buffer.read(), int(sys.argv[1]) or None)
    except BadFile as refusal:
        result = str(refusal)
    pickle.dump(result, sys.stdout.buffer)
