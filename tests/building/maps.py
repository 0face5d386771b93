"""Small map files for tests, drawn in metres near the equator."""

import io
import json
import zipfile

import shapely

DEGREES_PER_METRE = (1 / 111_319.5, 1 / 110_574.3)


def shape(*numbers):
    """A point from two numbers, a box from four, or a line from points."""
    if isinstance(numbers[0], tuple):
        return shapely.LineString(numbers)
    return shapely.Point(numbers) if len(numbers) == 2 else shapely.box(*numbers)


def feature(pk, geometry=None, **properties):
    if geometry is not None:
        drawn = shape(*geometry) if isinstance(geometry, tuple) else geometry
        geometry = shapely.transform(drawn, lambda xy: xy * DEGREES_PER_METRE).__geo_interface__
    return {"type": "Feature", "id": pk, "geometry": geometry, "properties": properties}


def collection(features):
    return json.dumps({"type": "FeatureCollection", "features": list(features)}).encode()


def upload(data, name="map.geojson"):
    stream = io.BytesIO(data)
    stream.name = name
    return stream


def geojson(*features):
    return upload(collection(features))


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return upload(stream.getvalue(), "map.zip")


def imdf(**layers):
    return zipped({f"venue/{name}.geojson": collection(layer) for name, layer in layers.items()})


CORRIDOR = feature("corridor", (0, 0, 20, 3), indoor="corridor", level="0")
OFFICE = feature("office", (0, 3, 5, 8), indoor="room", level="0", ref="1", name="Registry")
OFFICE_DOOR = feature("office door", (2, 3), door="hinged", level="0")
LAB = feature("lab", (5, 3, 10, 8), indoor="room", level="0", ref="2")
LAB_DOOR = feature("lab door", (7, 3), door="hinged", level="0")
WING = (CORRIDOR, OFFICE, OFFICE_DOOR, LAB, LAB_DOOR)
