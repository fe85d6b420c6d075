// Making a board, by adding and removing points and lines.

import { $, nearest, placeIn, shape } from "./dom.js";

const UNIT = 32, MARGIN = 2 * UNIT;
let points, lines, chosen;

function draw() {
  const at = new Map(points.map(point => [point.name, point]));
  $("canvas").replaceChildren(
    ...lines.map(ends => ends.map(name => at.get(name))).map(([a, b]) => shape("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y })),
    ...points.flatMap(({ name, x, y }) => [
      shape("circle", { cx: x, cy: y, r: 11, "data-name": name, class: name === chosen ? "chosen" : "" }),
      shape("text", { x, y: y + 3 }, name),
    ]));
}

function touch(name) {
  if (!chosen) return chosen = name;
  if (chosen === name) {
    points = points.filter(point => point.name !== name);
    lines = lines.filter(ends => !ends.includes(name));
  } else {
    const others = lines.filter(ends => !(ends.includes(name) && ends.includes(chosen)));
    lines = others.length < lines.length ? others : [...lines, [chosen, name]];
  }
  chosen = null;
}

function add({ x, y }, name) {
  for (let number = 1; !name || points.some(point => point.name === name); number++) name = `p${number}`;
  points.push({ name, x, y });
}

$("canvas").onclick = event => {
  const place = placeIn($("canvas"), event), point = nearest(points, place, 0.6 * UNIT);
  if (point) touch(point.name);
  else add(place);
  draw();
};

// One name adds a point, or removes it. Two join or part theirs.
$("names").form.onsubmit = event => {
  event.preventDefault();
  const names = $("names").value.split(/[ ,]+/).filter(Boolean).slice(0, 2);
  const fresh = names.filter(name => !points.some(point => point.name === name));
  const right = Math.max(0, ...points.map(point => point.x));
  fresh.forEach((name, number) => add({ x: right + UNIT, y: UNIT * (number + points.length % 5) }, name));
  chosen = null;
  if (names.length === 2 || !fresh.length) [names[0], names.at(-1)].forEach(touch);
  $("names").value = "";
  draw();
};

// Give the board that the user makes of a view's, as node-link JSON, or null if he cancels.
export function edited(view) {
  [points, lines, chosen] = [view.points, view.lines, null];
  const [width, height] = ["x", "y"].map(axis => Math.max(...points.map(point => point[axis])) + 2 * MARGIN);
  $("canvas").setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${width} ${height}`);
  draw();
  $("editor").returnValue = "";
  $("editor").showModal();
  $("play-on-it").onclick = () => $("editor").close("start");
  $("leave-editor").onclick = () => $("editor").close();
  return new Promise(resolve => $("editor").onclose = () => resolve($("editor").returnValue ? JSON.stringify({
    nodes: points.map(({ name, x, y }) => ({ id: name, pos: [x / UNIT, -y / UNIT] })),
    edges: lines,
  }) : null));
}
