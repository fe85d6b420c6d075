// The board: the server's drawing, with what the page lays over it.

import { $, nearest, placeIn, shape } from "./dom.js";
import { activity, now } from "./session.js";

const UNIT = 32;
const drawing = () => $("board").firstElementChild;
const at = name => now.view.points.find(point => point.name === name);
const pointUnder = event => nearest(now.view.points, placeIn(drawing(), event), 0.62 * UNIT);

export function draw(svg = now.view.svg) {
  $("board").innerHTML = svg;
  $("board").ariaLabel = now.view.description;
  drawing().append(shape("g", { id: "laid" }), shape("g", { id: "hover" }));
}

// Each region has `points`, a `colour`, and perhaps a `label`. Those that are not `proved` are hollow.
export function shade(regions, dead = []) {
  draw();
  for (const stone of drawing().querySelectorAll("circle.black, circle.white")) {
    stone.classList.toggle("dead", dead.includes(stone.dataset.point));
  }
  const places = new Map(now.view.points.map(point => [point.name, point]));
  for (const { points, colour, label, proved } of regions) {
    const kind = `region ${colour} ${proved ? "proved" : "estimated"}`;
    const size = (proved ? 0.5 : 0.42) * UNIT;
    $("laid").append(...points.map(name => places.get(name)).map(({ x, y }) =>
      shape("rect", { class: kind, x: x - size / 2, y: y - size / 2, width: size, height: size })));
    const { x, y } = places.get(points[points.length >> 1]);
    if (label) $("laid").append(shape("text", { class: "label", x, y: y + 5 }, label));
  }
}

export function ring(name, radius = 0.5) {
  const point = at(name);
  if (point) $("laid").append(shape("circle", { class: "ring", "data-ring": name, cx: point.x, cy: point.y, r: radius * UNIT }));
}

// A stone follows the pointer. On a board that wraps, so do the points that lie across a seam.
function hover(event) {
  const point = event.pointerType === "touch" ? null : pointUnder(event);
  const colour = point && !point.stone && activity().stone?.();
  $("hover").replaceChildren(
    ...colour ? [shape("circle", { class: `ghost ${colour}`, cx: point.x, cy: point.y, r: 0.48 * UNIT })] : [],
    ...(point?.across ?? []).map(at).map(({ x, y }) => shape("circle", { class: "across", cx: x, cy: y, r: 0.3 * UNIT })));
}

$("board").onpointermove = event => now.view && hover(event);
$("board").onpointerleave = () => $("hover")?.replaceChildren();
$("board").onclick = event => {
  const point = pointUnder(event);
  if (point) activity().point(point.name);
};
$("pointing").onsubmit = event => {
  event.preventDefault();
  const typed = $("point").value.trim();
  $("point").value = "";
  if (typed) activity().point(at(typed) ? typed : typed.toLowerCase());
};
