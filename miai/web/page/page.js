// What all activities share: starting, opening, listing and downloading games.

import { draw } from "./board.js";
import { $, button, capital, element, say } from "./dom.js";
import { edited } from "./editor.js";
import "./play.js";
import "./problems.js";
import { activities, activity, begin, cancel, change, complain, listeners, now, post } from "./session.js";
import { latest, records, remove } from "./store.js";
import "./study.js";

const form = $("setup").firstElementChild;

listeners.push(() => {
  const { record, view } = now;
  for (const part of document.querySelectorAll("[data-in]")) part.hidden = part.dataset.in !== record.activity;
  for (const name in activities) $(`to-${name}`).ariaPressed = String(name === record.activity);
  $("players").hidden = record.activity === "problems";
  $("players").replaceChildren(...["black", "white"].map(colour =>
    element("p", { className: `${colour} ${colour === view.to_play ? "turn" : ""}` },
      element("strong", {}, view.players[colour] || capital(colour)), ` ${view.prisoners[colour]} captured`)));
  draw();
  activity().draw();
});

async function newGame(wish) {
  const { games } = await post("new", wish);
  await begin({ activity: "play", games, engine: wish.engine, level: Number(wish.level) });
}

const open = blob => change(async () => {
  const { games, faults, is_problem } = await post("open", blob);
  await begin({ activity: is_problem ? "problems" : "study", games });
  if (faults.length) say(faults.join("\n"), "error");
});

// Only a game that was started here is played on in place. Any other is studied first.
function turnTo(name) {
  const record = now.record.from ?? now.record;
  if (name === "play" && !record.isPlayed) {
    const game = records().find(each => each.isPlayed);
    return game ? begin({ ...game, activity: "play" }) : $("setup").showModal();
  }
  if (name === "problems" && !now.view.is_problem) {
    const collection = records().find(each => each.activity === "problems");
    return collection ? begin(collection) : say("Open a file of problems, or review a game and try its mistakes.");
  }
  return begin({ ...record, activity: name, path: name === "play" ? [] : record.path });
}

function list() {
  $("list").querySelector("ul").replaceChildren(...records().map(record => element("li", { className: "row" },
    button(`${record.title ?? "An earlier game"}${record.games.length > 1 ? `, and ${record.games.length - 1} more` : ""}`, () => {
      $("list").close();
      change(() => begin(record));
    }, { className: "link" }),
    new Date(record.saved).toLocaleDateString(),
    button("Delete", () => {
      if (confirm("Delete this game?")) remove(record);
      list();
    }, { disabled: record.id === now.record.id }))));
}

for (const name in activities) $(`to-${name}`).onclick = () => change(() => turnTo(name));
$("cancel").onclick = cancel;
$("open").onclick = () => $("file").click();
$("games").onclick = () => {
  list();
  $("list").showModal();
};
$("new").onclick = () => {
  form.graph.value = "";
  $("setup").showModal();
};
$("download").onclick = () => change(() => {
  const href = URL.createObjectURL(new Blob(now.record.games, { type: "application/x-go-sgf" }));
  element("a", { href, download: "game.sgf" }).click();
});
$("file").onchange = () => {
  open($("file").files[0]);
  $("file").value = "";
};

form.onsubmit = async ({ submitter }) => {
  if (!submitter.value) return;
  const wish = Object.fromEntries(new FormData(form));
  wish.graph = await wish.graph.text();
  if (submitter.value === "edit") {
    wish.graph = await post("graph", wish).then(edited, complain);
    if (!wish.graph) return;
  }
  change(() => newGame(wish));
};

document.addEventListener("keydown", event => event.key === "Escape" && !$("working").hidden && cancel());
document.onpaste = event => event.target.closest?.("input") || open(new Blob([event.clipboardData.getData("text")]));
document.ondragover = event => event.preventDefault();
document.ondrop = event => {
  event.preventDefault();
  if (event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
};

change(async () => {
  const { first, goals, boards } = await post("start", {});
  $("goals").append(...goals.map(goal => new Option("", goal)));
  $("pictures").append(...boards.map(({ spec, name, svg }) => {
    const picture = button("", () => { [form.board.value, form.graph.value] = [spec, ""]; }, { innerHTML: svg });
    picture.append(name);
    return picture;
  }));
  const record = latest();
  if (first && !records().some(each => each.first === first.sgf)) {
    await begin({ activity: first.is_problem ? "problems" : "study", games: [first.sgf], first: first.sgf });
  } else if (record) {
    await begin(record);
  } else {
    await newGame({ ...Object.fromEntries(new FormData(form)), graph: "" });
  }
});
