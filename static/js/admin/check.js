// Marks the rooms that routes do not reach, and goes to the one that staff pick from the list.

import { SiteMap } from "../map/index.js";

const { floors, problems } = JSON.parse(document.getElementById("check-data").textContent);
const container = document.getElementById("check-map");
const map = new SiteMap(container, { floors });

function scenesAround(chosen) {
  const scenes = new Map(floors.map(({ id }) => [id, { highlights: {}, markers: [] }]));
  for (const problem of problems) {
    const scene = scenes.get(problem.floor_id);
    if (!scene || !problem.point) continue;
    const caption = problem === chosen ? `${problem.name}: ${problem.reason}` : null;
    scene.markers.push({ kind: "problem", point: problem.point, text: "!", caption });
    if (problem.space_id) scene.highlights[problem.space_id] = "problem";
    if (problem === chosen) scene.focus = [problem.point];
  }
  return scenes;
}

for (const button of document.querySelectorAll("[data-problem]")) {
  const problem = problems[button.dataset.problem];
  button.addEventListener("click", () => {
    map.browse({ floorId: problem.floor_id, scenes: scenesAround(problem) });
  });
}

container.hidden = map.isEmpty;
map.browse({ floorId: problems.find(({ point }) => point)?.floor_id, scenes: scenesAround(null) });
