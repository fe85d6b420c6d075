// Counting and hints, which playing and studying share.

import { ring, shade } from "./board.js";
import { say, tell } from "./dom.js";
import { ask, settled } from "./session.js";

export async function count(marks) {
  await settled();
  const reply = await ask("score", marks);
  if (!reply) return;
  shade(reply.regions, reply.dead);
  say(reply.sentence);
  tell(reply);
  return reply;
}

export async function hint() {
  await settled();
  const reply = await ask("advice", 10);
  if (!reply) return;
  ring(reply.move);
  say(reply.sentence);
}
