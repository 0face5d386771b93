// Turns a route from the server into one scene for each floor that it touches.

import { fill, gettext } from "../i18n.js";

export const hereMarker = (point) => ({ kind: "here", point, caption: gettext("You are here") });

const rideCaption = (via, floor) => {
  const captions = {
    lift: gettext("Lift to floor %(floor)s"),
    stairs: gettext("Stairs to floor %(floor)s"),
    escalator: gettext("Escalator to floor %(floor)s"),
    ramp: gettext("Ramp to floor %(floor)s"),
  };
  return fill(captions[via] ?? gettext("On to floor %(floor)s"), { floor });
};

/** A Map from floor id to scene, in the order of walking. */
export function routeScenes({ legs, marks }, place, floors) {
  const scenes = new Map();
  const add = (floorId, { line, marker }) => {
    if (!scenes.has(floorId)) scenes.set(floorId, { lines: [], markers: [], focus: [] });
    const scene = scenes.get(floorId);
    if (line) scene.lines.push(line);
    if (marker) scene.markers.push(marker);
    scene.focus.push(...(line ?? [marker.point]));
  };

  const start = legs.length ? { ...legs[0], point: legs[0].points[0] } : marks[0];
  let end = start;
  add(start.floor_id, { marker: hereMarker(start.point) });
  legs.forEach((leg, index) => {
    end = { floor_id: leg.floor_id, point: leg.points.at(-1) };
    if (leg.to_floor == null) return add(leg.floor_id, { line: leg.points });
    end.floor_id = (legs[index + 1] ?? marks.at(-1)).floor_id;
    const caption = rideCaption(leg.via, leg.to_floor);
    add(leg.floor_id, { marker: { kind: "ride", point: leg.points[0], icon: leg.via, caption } });
    return add(end.floor_id, { marker: landingMarker(leg) });
  });
  add(end.floor_id, { marker: destinationMarker(end.point, place) });
  scenes.get(end.floor_id).highlights = highlightsOf(locate(place, floors));
  return scenes;
}

/** Where there is no route, the place alone; empty if it is not on a plan. */
export function placeScenes(place, floors) {
  const found = locate(place, floors);
  if (!found) return new Map();
  const markers = [destinationMarker(found.point, place)];
  return new Map([
    [found.floorId, { markers, highlights: highlightsOf(found), focus: [found.point] }],
  ]);
}

const landingMarker = (leg) => ({
  kind: "landing",
  point: leg.points.at(-1),
  icon: leg.via,
  caption: fill(gettext("From floor %(floor)s"), { floor: leg.floor }),
});

const destinationMarker = (point, place) => ({
  kind: "destination",
  point,
  icon: "flag",
  caption: place?.name || place?.number,
});

const highlightsOf = (found) => (found?.space_id ? { [found.space_id]: "destination" } : {});

function locate(place, floors) {
  for (const floor of floors) {
    const found = floor.places.find(({ id, point }) => id === place?.id && point);
    if (found) return { ...found, floorId: floor.id };
  }
  return null;
}
