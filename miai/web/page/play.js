// Playing a game, always at the end of its main line.

import { count, hint } from "./advice.js";
import { $, capital, other, say } from "./dom.js";
import { activities, change, complain, now, place, post, show } from "./session.js";

let thinking, dead = [];

const isResigned = () => now.view.result.endsWith("+R");
const isOver = () => now.view.has_two_passes || isResigned();
const isYourTurn = () => !isOver() && now.view.to_play !== now.record.engine;

function stopThinking() {
  thinking?.abort();
  thinking = null;
}

// miai's thinking is apart from the user's questions, so that none of them stops it.
async function carryOn() {
  stopThinking();
  if (isResigned()) return say(`${now.view.result[0] === "B" ? "White resigns. Black" : "Black resigns. White"} wins.`);
  if (isOver()) return void settle(now.view.dead && [now.view.dead, null]);
  if (isYourTurn()) return;
  const own = thinking = new AbortController();
  post("job", { ...place(), job: "advice", argument: now.record.level }, own.signal).then(({ move }) => change(async () => {
    if (thinking !== own) return;
    await show(move === "resign" ? { resign: now.record.engine } : { play: move });
    if (move === "pass") say("miai passes.");
    carryOn();
  }), error => {
    if (thinking === own) thinking = null;
    complain(error);
  });
}

// The count goes into the record, with the dead stones.
async function settle(marks) {
  const reply = await count(marks);
  if (!reply) return;
  dead = reply.dead;
  change(async () => {
    if (now.record.activity !== "play" || !isOver()) return;
    await show({ count: reply.count }, now.record, true);
    say(`${reply.sentence} Click a chain if it is wrongly dead or alive.`);
  });
}

const act = request => change(async () => {
  const asked = request();
  if (asked) await show(asked).then(carryOn);
});

const play = move => act(() => {
  if (isYourTurn()) return { play: move };
  if (!isOver()) say("It is miai's turn.");
  if (!isOver() && !thinking) carryOn();
});

activities.play = {
  prepare: record => { record.isPlayed = true; },
  request: () => ({ end: true }),
  enter: carryOn,
  leave: stopThinking,
  stone: () => isYourTurn() && now.view.to_play,
  point: name => (now.view.has_two_passes && !isResigned() ? settle([dead, name]) : play(name)),
  draw() {
    const { to_play, move_number, last_move } = now.view, { engine } = now.record;
    const turn = to_play === engine ? "miai is thinking" : engine ? "Your turn" : `${capital(to_play)} to play`;
    $("status").textContent = `Move ${move_number}${last_move ? `, ${last_move}` : ""}. ${isOver() ? "The game is over" : turn}.`;
    $("pass").disabled = $("resign").disabled = $("hint").disabled = isOver();
    $("undo").disabled = !move_number && !isResigned();
  },
};

$("pass").onclick = event => event.detail > 1 || play("pass");
$("undo").onclick = () => act(() => ({ take_back: now.record.engine ? other(now.record.engine) : "either" }));
$("resign").onclick = () => act(() => ({ resign: now.record.engine ? other(now.record.engine) : now.view.to_play }));
$("hint").onclick = hint;
$("count").onclick = () => (now.view.has_two_passes ? settle([dead, null]) : count());
