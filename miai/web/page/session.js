// What is open, and the requests about it. The page holds no rules of Go: it keeps SGF text and a path
// through it, and the server does the rest.

import { $, say, tell } from "./dom.js";
import { newRecord, save } from "./store.js";

export const now = { record: null, view: null };
export const activities = {};  // each has `draw` and `point`, and may have `enter`, `leave` and `request`
export const listeners = [];   // of each new view

let queue = Promise.resolve(), asking;

export const activity = () => activities[now.record.activity];
export const place = () => ({ sgf: now.record.games[now.record.index], path: now.record.path });

export async function post(name, body, signal) {
  const response = await fetch(name, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

export function complain(error) {
  if (error.name === "AbortError") return;
  say(error instanceof TypeError ? "The server doesn't answer. Your game is kept." : error.message, "error");
}

// Changes run one after another, so that fast clicks and keys are all taken, in order.
export const change = action => queue = queue.then(action).catch(complain);

// Nothing is kept until the server has accepted it. A change that `isUnseen` leaves the page as it is.
export async function show(request = {}, record = now.record, isUnseen = false) {
  const { games, index, path } = record;
  const view = await post("view", { sgf: games[index], path, ...activities[record.activity].request?.(record), ...request });
  Object.assign(now, { record, view });
  if (view.sgf) [games[index], record.path] = [view.sgf, view.path];
  record.title = view.title;
  if (!isUnseen) {
    asking?.abort();
    say();
    tell();
    listeners.forEach(listener => listener());
  }
  keep();
}

export function keep() {
  try {
    if (!now.record.isPassing) save(now.record);
  } catch {
    say("The browser has no room to keep this. Download it before you leave.", "error");
  }
}

export async function begin(record, request) {
  const before = now.record && activity();
  record = newRecord(record);
  activities[record.activity].prepare?.(record);
  await show(request, record);
  before?.leave?.();
  await activity().enter?.();
}

// A question lasts until the next one, or until the position changes. Its reply is undefined if it fails.
export async function ask(job, argument, where = place()) {
  asking?.abort();
  const own = asking = new AbortController();
  $("working").hidden = false;
  try {
    return await post("job", { ...where, job, argument }, own.signal);
  } catch (error) {
    complain(error);
  } finally {
    if (asking === own) $("working").hidden = true;
  }
}

export const settled = () => queue;

export function cancel() {
  asking?.abort();
  say("Cancelled.");
}
