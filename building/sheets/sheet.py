"""A page of an uploaded plan, and how it lies on its floor."""

import io
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from building.plan import Point

SHEET_PIXELS = 4000
PICTURE_PIXELS = 3000


class Label(NamedTuple):
    """A piece of text, with its middle in the sheet's pixels."""

    text: str
    x: float
    y: float


@dataclass(frozen=True)
class Sheet:
    png: bytes
    width: int
    height: int
    labels: tuple[Label, ...] = ()


@dataclass(frozen=True)
class Pages:
    """Small PNGs of a file's first pages, for staff to choose from."""

    count: int
    previews: tuple[bytes, ...]


@dataclass(frozen=True)
class Fit:
    """The sheet is turned clockwise about its middle, and then cropped.

    The crop is in pixels from that middle, and `east` and `north` are where it lies on the floor.
    """

    degrees: float
    metres_per_pixel: float
    left: float
    top: float
    right: float
    bottom: float
    east: float = 0.0
    north: float = 0.0

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return (*self._placed(self.left, self.bottom), *self._placed(self.right, self.top))

    def to_floor(self, pixel: Point) -> Point:
        """From pixels right of and below the sheet's middle."""
        return self._placed(*_turned(pixel, self.degrees))

    def to_sheet(self, point: Point) -> Point:
        scale = self.metres_per_pixel
        return _turned(
            ((point[0] - self.east) / scale, (self.north - point[1]) / scale), -self.degrees
        )

    def shows(self, point: Point) -> bool:
        west, south, east, north = self.bounds
        return west <= point[0] <= east and south <= point[1] <= north

    def cut(self, sheet: Image.Image) -> Image.Image:
        cos, sin = _turned((1, 0), -self.degrees)
        x, y = _turned((self.left, self.top), -self.degrees)
        picture = sheet.convert("RGB").transform(
            (round(self.right - self.left), round(self.bottom - self.top)),
            Image.Transform.AFFINE,
            (cos, -sin, x + sheet.width / 2, sin, cos, y + sheet.height / 2),
            Image.Resampling.BILINEAR,
            fillcolor="white",
        )
        picture.thumbnail((PICTURE_PIXELS, PICTURE_PIXELS), Image.Resampling.BOX)
        return picture

    def _placed(self, x: float, y: float) -> Point:
        return self.east + x * self.metres_per_pixel, self.north - y * self.metres_per_pixel


def _turned(point: Point, degrees: float) -> Point:
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos


def png_of(image: Image.Image) -> bytes:
    """Without any of the source's metadata."""
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3, icc_profile=None)
    return stream.getvalue()


def sheet_of(image: Image.Image, labels: Iterable[Label] = ()) -> Sheet:
    paper = Image.new("RGB", image.size, "white")
    drawing = image.convert("RGBA")
    paper.paste(drawing, mask=drawing)
    return Sheet(png_of(paper), *paper.size, tuple(labels))
