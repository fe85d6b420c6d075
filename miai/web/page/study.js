// Studying a record: its tree, its review, and questions about its positions.

import { count, hint } from "./advice.js";
import { draw, ring, shade } from "./board.js";
import { $, button, capital, element, other, placeIn, say, tell } from "./dom.js";
import { activities, ask, begin, change, now, settled, show } from "./session.js";

let review = null;  // of the main line that has this `key`

const go = request => change(() => show(request(now.view)));
const goToMove = number => go(() => ({ move: Number(number) }));

// A fight is tried on a board of its own, from which one comes back.
const tryButton = (text, trial) => button(text, () => change(() =>
  begin({ activity: "problems", games: [trial.sgf], task: trial.task, isPassing: true, from: now.record })));

async function answer(job, argument) {
  await settled();
  const reply = await ask(job, argument);
  if (!reply) return;
  if (reply.svg) draw(reply.svg);
  else shade(reply.regions ?? []);
  say(reply.sentence);
  tell(...reply.parts.map(part => ({ ...part, buttons: part.trial ? [tryButton("Try it out", part.trial)] : [] })));
}

function showMistake(mistake) {
  change(async () => {
    await show({ path: [], move: mistake.move_number - 1 });
    mistake.better.forEach(move => ring(move));
    say(mistake.headline);
    tell({ ...mistake, text: mistake.reason, buttons: mistake.trial ? [tryButton("Try it as a problem", mistake.trial)] : [] });
  });
}

function drawReview() {
  const current = review?.key === now.view.main_line ? review : null;
  $("graph").innerHTML = current?.graph ?? "";
  $("mistakes").replaceChildren(...(current?.mistakes ?? []).map(mistake =>
    element("li", {}, button(mistake.headline, () => showMistake(mistake), { className: "link" }))));
}

activities.study = {
  stone: () => ($("mode").value === "either" ? now.view.to_play : $("mode").value),
  point(name) {
    const mode = $("mode").value;
    change(() => {
      if (mode !== "either") return show({ edit: [name, mode] });
      if (!now.view.points.find(point => point.name === name)?.stone) return show({ play: name });
      answer("status", name);
    });
  },
  draw() {
    const { move_number, length, to_play, last_move, comment, forks, about } = now.view;
    $("status").textContent = `Move ${move_number} of ${length}${last_move ? `, ${last_move}` : ""}. ${capital(to_play)} to play.`;
    $("which").hidden = now.record.games.length < 2;
    Object.assign($("game"), { max: now.record.games.length, value: now.record.index + 1 });
    $("comment").textContent = comment;
    for (const field of [$("slider"), $("number")]) Object.assign(field, { max: length, value: move_number });
    $("first").disabled = $("back").disabled = !now.view.path.length;
    $("forward").disabled = $("last").disabled = !now.view.has_more;
    $("variations").replaceChildren(...forks.map(({ move_number: number, path, labels, taken }) =>
      element("li", { className: "row" }, `Move ${number}:`, ...labels.map((label, branch) =>
        button(label, () => go(() => ({ path: [...path, branch] })), { ariaPressed: String(branch === taken) })))));
    $("about").replaceChildren(...Object.entries(about).flatMap(([name, value]) =>
      [element("dt", {}, name), element("dd", {}, value)]));
    drawReview();
  },
};

$("first").onclick = () => go(() => ({ path: [] }));
$("back").onclick = () => go(({ path }) => ({ path: path.slice(0, -1) }));
$("forward").onclick = () => go(({ path, has_more }) => ({ path: has_more ? [...path, 0] : path }));
$("last").onclick = () => go(() => ({ end: true }));
$("slider").oninput = $("number").onchange = event => goToMove(event.target.value);
$("game").onchange = ({ target }) => target.validity.valid &&
  change(() => begin({ ...now.record, index: target.value - 1, path: null }));
$("study-count").onclick = () => count(now.view.dead && [now.view.dead, null]);
$("study-hint").onclick = hint;
$("overlays").onclick = event => event.target.value && answer("overlay", event.target.value);

// The game goes on as a new one, so that the record stays as it was.
$("continue").onclick = () => change(() => {
  const { games, index, path, level } = now.record;
  return begin({ activity: "play", games: [games[index]], path, level, engine: other(now.view.to_play) }, { branch_off: true });
});

$("review").onclick = async () => {
  await settled();
  const key = now.view.main_line, reply = await ask("review");
  if (!reply) return;
  review = { ...reply, key };
  say(reply.sentence);
  drawReview();
};

$("graph").onclick = event => {
  const [left, step] = review.scale, { x } = placeIn($("graph").firstElementChild, event);
  go(() => ({ path: [], move: Math.max(0, Math.round((x - left) / step)) }));
};

for (const [form, job, field] of [["asking", "goal", "goal"], ["browsing", "library", "name"]]) {
  $(form).onsubmit = event => {
    event.preventDefault();
    answer(job, $(field).value);
  };
}

const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
document.addEventListener("keydown", event => {
  const isTyping = event.target.closest?.("input, select, dialog");
  if (keys[event.key] && !isTyping && !event.altKey && now.record?.activity === "study") {
    event.preventDefault();
    $(keys[event.key]).onclick();
  }
});
