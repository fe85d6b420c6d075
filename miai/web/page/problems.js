// Trying problems. A problem's task is fixed when it opens, and the moves that are tried are no part of its file.

import { ring } from "./board.js";
import { $, button, element, say, tell } from "./dom.js";
import { activities, ask, begin, change, keep, now, post, place, show } from "./session.js";

const attempt = () => now.record.attempt;
const isYourTurn = () => attempt().moves.length % 2 === 0 && !attempt().isOver;
const question = () => ({ task: attempt().task, moves: attempt().moves });

async function setMoves(moves) {
  await show({ tried: moves });
  Object.assign(attempt(), { moves, isOver: false });
}

async function enter() {
  attempt().task ??= await post("job", { ...place(), job: "task" });
  await setMoves([]);
}

async function play(name) {
  if (!isYourTurn()) return say("Undo, or start again.");
  const before = attempt().moves;
  await setMoves([...before, name]);
  const verdict = await ask("judge", question());
  if (!verdict) return takeBackUnjudged(before);
  if (verdict.reply) await setMoves([...attempt().moves, verdict.reply]);
  attempt().isOver = verdict.is_over;
  if (verdict.is_solved && !now.record.solved.includes(now.record.index)) {
    now.record.solved.push(now.record.index);
    keep();
    drawProgress();
  }
  say(verdict.sentence, verdict.kind);
  tell(...verdict.parts);
}

async function takeBackUnjudged(moves) {
  const { textContent, className } = $("message");
  await setMoves(moves);
  say(textContent, className);
}

const open = index => change(() => begin({ ...now.record, index, path: null }));
const step = by => open((now.record.index + by + now.record.games.length) % now.record.games.length);

function drawProgress() {
  const { games, index, solved, from } = now.record;
  const first = Math.max(0, Math.min(index - 20, games.length - 40));
  $("progress").replaceChildren(...from
    ? [button("Back to the game", () => change(() => begin(from)))]
    : [element("p", {}, `${solved.length} of ${games.length} solved.`), ...games.slice(first, first + 40).map((_, offset) => {
      const number = first + offset, isSolved = solved.includes(number);
      return button(`${number + 1}${isSolved ? " ✓" : ""}`, () => open(number), { ariaPressed: String(number === index) });
    })]);
}

activities.problems = {
  prepare: record => { record.attempt = { moves: [], task: record.task }; },
  request: record => ({ tried: record.attempt.moves, task: record.attempt.task }),
  enter,
  stone: () => isYourTurn() && now.view.to_play,
  point: name => change(() => play(name)),
  draw() {
    const { games, index, from } = now.record;
    const which = from ? "" : `Problem ${index + 1} of ${games.length}. `;
    $("status").textContent = which + (attempt().task?.heading ?? "");
    $("earlier").disabled = $("later").disabled = games.length < 2;
    drawProgress();
  },
};

$("earlier").onclick = () => step(-1);
$("later").onclick = () => step(1);
$("again").onclick = () => change(() => setMoves([]));
$("take-back").onclick = () => change(() => setMoves(attempt().moves.slice(0, 2 * Math.floor((attempt().moves.length - 1) / 2))));
$("clue").onclick = () => change(async () => {
  const reply = isYourTurn() && await ask("clue", question());
  if (reply) reply.moves.forEach(move => ring(move));
  if (reply) say(reply.sentence);
});
$("reveal").onclick = () => change(async () => {
  await setMoves([]);
  const reply = await ask("solution", question());
  if (reply) tell(...reply.parts);
});
