"""Finds the outline of the room around a point of a floor's picture."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from building.geometry import inset, polygons_in
from building.plan import Point

Mask = NDArray[np.bool_]

# How far, of 255, a pixel's colour may be from the floor's and still be floor.
SHADE = 24
# Gaps up to these widths in metres are doorways; the wider is tried where the narrower leaks.
DOORWAYS = (1.0, 1.9)
# Specks in a room up to this many metres across are its lettering, symbols or furniture.
CLUTTER = 1.5
SMALLEST_HOLE = 4.0
HALF_WALL = 0.06


def trace(picture: Image.Image, bounds: Sequence[float], point: Point) -> shapely.Polygon | None:
    """None where the drawing does not close round the point."""
    west, _, east, north = bounds
    scale = (east - west) / picture.width
    row, column = int((north - point[1]) / scale), int((point[0] - west) / scale)
    if not (0 <= row < picture.height and 0 <= column < picture.width):
        return None
    reach = max(round(0.5 / scale), 2)
    near = np.s_[max(row - reach, 0) : row + reach, max(column - reach, 0) : column + reach]
    floor = _without_clutter(_floor_like(np.asarray(picture.convert("RGB")), near), CLUTTER / scale)
    for doorway in DOORWAYS:
        room = _enclosed(floor, near, round(doorway / scale) | 1)
        if room is not None:
            area = shapely.transform(
                _area_of(room), lambda xy: xy * (scale, -scale) + (west, north)
            )
            return _tidied(area, scale)
    return None


def _floor_like(pixels: NDArray[np.uint8], near: tuple[slice, slice]) -> Mask:
    """The floor's colour is the commonest near the click, which may have hit a letter."""
    colours, counts = np.unique(pixels[near].reshape(-1, 3), axis=0, return_counts=True)
    alike = np.ones(pixels.shape[:2], bool)
    for channel, value in enumerate(colours[counts.argmax()].tolist()):
        alike &= (np.abs(np.arange(256) - value) <= SHADE)[pixels[..., channel]]
    return alike


def _without_clutter(floor: Mask, pixels: float) -> Mask:
    marks, _ = ndimage.label(~floor, np.ones((3, 3)))
    sizes = [max(side.stop - side.start for side in box) for box in ndimage.find_objects(marks)]
    return np.asarray((np.array([0, *sizes]) <= pixels)[marks])


def _enclosed(floor: Mask, near: tuple[slice, slice], doorway: int) -> Mask | None:
    """Shrinks the floor until its doorways close, picks the part clicked, and grows it back."""
    parts, _ = ndimage.label(ndimage.minimum_filter(floor, doorway))
    counts = np.bincount(parts[near].ravel())[1:]
    if not counts.any():
        return None
    core = parts == counts.argmax() + 1
    if core[[0, -1]].any() or core[:, [0, -1]].any():
        return None
    return np.asarray(ndimage.maximum_filter(core, doorway))


def _area_of(mask: Mask) -> shapely.Geometry:
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return shapely.union_all(shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1))


def _tidied(area: shapely.Geometry, scale: float) -> shapely.Polygon:
    whole = max(polygons_in(area), key=shapely.area)
    holes = [ring for ring in whole.interiors if shapely.Polygon(ring).area >= SMALLEST_HOLE]
    outline = shapely.Polygon(whole.exterior, holes).simplify(max(0.12, 1.5 * scale))
    return max(polygons_in(inset(outline, -HALF_WALL)), key=shapely.area)
