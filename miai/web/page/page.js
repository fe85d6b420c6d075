// The page holds no rules of Go. It keeps SGF text and a path through it, and the server does the rest.

const $ = id => document.getElementById(id);
const STORE = "miai";

// `aside` is a proof that is being played through, and `before` is what was open earlier.
let kept = { games: [], index: 0, path: null, engine: "", level: 10, first: null, aside: null, before: null };
let view, proof, dead = [], running, queue = Promise.resolve();

const place = () => kept.aside ?? { sgf: kept.games[kept.index], path: kept.path };

async function post(name, body, signal) {
  const isRaw = body instanceof Blob;
  const response = await fetch(name, { method: "POST", body: isRaw ? body : JSON.stringify(body), signal });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

function say({ text = "", certainty, assumptions = [], proof: tree, isError = false }) {
  $("answer").textContent = text;
  $("answer").classList.toggle("error", isError);
  $("certainty").hidden = !certainty;
  $("certainty").className = certainty ?? "";
  $("certainty").textContent = [certainty, ...assumptions].join("; ");
  $("proof").hidden = !(proof = tree);
}

function complain(error) {
  if (error.name === "AbortError") return;
  const text = error instanceof TypeError ? "The server doesn't answer. Your game is kept." : error.message;
  say({ text, isError: true });
}

// Changes run one after another, so that fast clicks and keys are all taken, in order.
function change(action) {
  running?.abort();
  queue = queue.then(action).catch(complain);
}

// Nothing is kept until the server has accepted it.
async function keep(request = {}, next = {}, redraw = () => {}) {
  const before = kept;
  kept = { ...kept, ...next };
  try {
    view = await post("view", { ...place(), ...request });
  } catch (error) {
    kept = before;
    throw error;
  }
  if (kept.aside) kept.aside = { sgf: view.sgf, path: view.path };
  else [kept.games[kept.index], kept.path] = [view.sgf, view.path];
  redraw();
  try {
    localStorage.setItem(STORE, JSON.stringify(kept));
  } catch {
    say({ text: "The browser has no room to keep this. Download it before you leave.", isError: true });
  }
}

const show = (request, next) => keep(request, next, () => { draw(); say({}); });

function draw() {
  $("board").innerHTML = view.svg;
  const taken = `Taken: black ${view.prisoners.black}, white ${view.prisoners.white}`;
  $("status").textContent = [view.players, `Move ${view.move_number}, ${view.to_play} to play`,
    taken, view.rules].filter(Boolean).join("\n");
  $("comment").textContent = view.comment;
  $("branches").replaceChildren(...view.branches.length < 2 ? [] : view.branches.map((label, branch) =>
    Object.assign(document.createElement("button"), { textContent: label, onclick: () => forward(branch) })));
  $("collection").hidden = kept.games.length < 2 || Boolean(kept.aside);
  $("which").textContent = `${kept.index + 1} of ${kept.games.length}`;
  $("restore").hidden = !kept.before;
  $("leave").hidden = !kept.aside;
  $("first").disabled = $("back").disabled = !view.path.length;
  $("forward").disabled = $("last").disabled = !view.branches.length;
}

async function work(job, argument) {
  running?.abort();
  const own = running = new AbortController();
  $("working").hidden = false;
  try {
    const reply = await post("job", { ...place(), job, argument }, own.signal);
    if (reply.svg) $("board").innerHTML = reply.svg;
    say(reply);
    return reply;
  } catch (error) {
    complain(error);
  } finally {
    if (running === own) $("working").hidden = true;
  }
}

const ask = (job, argument) => queue.then(() => work(job, argument));

async function count(clicked) {
  $("mode").value = "count";
  const reply = await ask("score", clicked && [dead, clicked]);
  dead = reply?.dead ?? dead;
  if (reply && view.is_over) queue = queue.then(() => keep({ result: reply.result })).catch(complain);
}

async function resign(loser) {
  await show({ result: loser === "black" ? "W+R" : "B+R" });
  say({ text: `${loser} resigns.` });
}

async function answer(job, argument) {
  const reply = await work(job, argument);
  if (reply?.move === "resign") change(() => resign(view.to_play));
  else if (reply?.move) change(async () => {
    await show({ play: reply.move });
    say(reply);
    if (view.is_over) count();
  });
}

function carryOn() {
  if (view.is_over) count();
  else if (!kept.aside && view.to_play === kept.engine) answer("advice", kept.level);
}

function play(move) {
  if (!kept.aside && view.to_play === kept.engine && !$("working").hidden) return;
  change(async () => {
    await show({ play: move });
    if ($("mode").value === "try" && !kept.aside) answer("refute");
    else carryOn();
  });
}

function point(name) {
  const mode = $("mode").value;
  if (mode === "ask") ask("chain", name);
  else if (mode === "count") count(name);
  else if (mode === "black" || mode === "white") change(() => show({ edit: [name, mode] }));
  else play(name);
}

function go(toPath) {
  if ($("mode").value === "count") $("mode").value = "play";
  change(() => show(toPath(view.path)));
}

const forward = branch => go(path => ({ path: view.branches.length ? [...path, branch] : path }));
const back = steps => go(path => ({ path: path.slice(0, -steps) }));

async function begin(next) {
  const { games, index, path, engine } = kept;
  const before = next.games && games.length ? { games, index, path, engine } : kept.before;
  await show({}, { index: 0, path: null, engine: "", aside: null, before, ...next });
  $("mode").value = view.is_problem ? "try" : "play";
}

const open = blob => change(async () => {
  const { games, faults } = await post("open", blob);
  await begin({ games });
  say({ text: faults.join("\n"), isError: true });
});

const step = by => change(() => begin({ index: (kept.index + by + kept.games.length) % kept.games.length }));

function download() {
  const text = kept.aside ? kept.aside.sgf : kept.games.join("");
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-go-sgf" }));
  Object.assign(document.createElement("a"), { href, download: "game.sgf" }).click();
}

const buttons = {
  new: () => $("setup").showModal(),
  open: () => $("file").click(),
  download,
  restore: () => change(() => begin(kept.before)),
  library: () => ask("library"),
  earlier: () => step(-1),
  later: () => step(1),
  first: () => go(() => ({ path: [] })),
  back: () => back(1),
  forward: () => forward(0),
  last: () => go(() => ({ end: true })),
  pass: () => play("pass"),
  undo: () => back(kept.engine && view.to_play !== kept.engine ? 2 : 1),
  hint: () => ask("advice", 10),
  count: () => count(),
  resign: () => change(() => {
    const loser = kept.engine ? { black: "white", white: "black" }[kept.engine] : view.to_play;
    kept.engine = "";
    return resign(loser);
  }),
  cancel: () => { running?.abort(); say({ text: "Cancelled." }); },
  proof: () => change(() => show({}, { aside: { sgf: proof, path: null } })),
  leave: () => change(() => show({}, { aside: null })),
};
for (const [id, action] of Object.entries(buttons)) $(id).onclick = action;

$("board").onclick = event => {
  const picture = $("board").querySelector("svg svg") ?? $("board").firstElementChild;
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  const away = ([, x, y]) => Math.hypot(x - at.x, y - at.y);
  const nearest = view.points.reduce((one, other) => away(other) < away(one) ? other : one);
  if (away(nearest) < 20) point(nearest[0]);
};
$("overlays").onclick = event => { if (event.target.value) ask("overlay", event.target.value); };
$("mode").onchange = () => { if ($("mode").value === "count") count(); };
$("asking").onsubmit = event => { event.preventDefault(); ask("goal", $("goal").value); };
$("pointing").onsubmit = event => {
  event.preventDefault();
  point($("point").value.trim().toLowerCase());
  $("point").value = "";
};
$("file").onchange = () => { open($("file").files[0]); $("file").value = ""; };
$("setup").firstElementChild.onsubmit = event => {
  if (event.submitter.value === "start") change(async () => {
    const wish = Object.fromEntries(new FormData(event.target));
    const { games } = await post("new", { ...wish, graph: await wish.graph.text() });
    await begin({ games, engine: wish.engine, level: Number(wish.level) });
    carryOn();
  });
};

const isTyping = event => event.target.closest?.("input, select, dialog");
const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
document.onkeydown = event => {
  if (event.key === "Escape" && !$("working").hidden) buttons.cancel();
  else if (keys[event.key] && !isTyping(event) && !event.altKey) {
    event.preventDefault();
    buttons[keys[event.key]]();
  }
};
document.onpaste = event => { if (!isTyping(event)) open(new Blob([event.clipboardData.getData("text")])); };
document.ondragover = event => event.preventDefault();
document.ondrop = event => {
  event.preventDefault();
  if (event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
};

change(async () => {
  const { first, predicates } = await post("start", {});
  $("goals").append(...predicates.map(modes => new Option("", modes.replace(/[?+:-]/g, ""))));
  kept = JSON.parse(localStorage.getItem(STORE)) ?? kept;
  if (first && first !== kept.first) {
    await begin({ games: [first], first });
  } else if (kept.games.length) {
    await show();
    if (!view.branches.length) carryOn();
  } else {
    const { games } = await post("new", { board: "9", ruleset: "chinese", komi: "", handicap: 0, engine: "white" });
    await begin({ games, engine: "white" });
  }
});
