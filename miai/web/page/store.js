// The user's games, each under a key of its own, so that no tab writes over another's work.

const PREFIX = "miai.game.";
const read = key => JSON.parse(localStorage.getItem(key));

export const records = () => Object.keys(localStorage).filter(key => key.startsWith(PREFIX))
  .map(read).sort((a, b) => b.saved - a.saved);

export const newRecord = fields =>
  ({ id: crypto.randomUUID(), index: 0, path: null, engine: "", level: 10, solved: [], ...fields });

// If another tab has changed the same game meanwhile, this one goes on as a copy.
export function save(record) {
  const stored = read(PREFIX + record.id);
  const isChanged = (one, another) => one.games.join() !== another.games.join();
  if (stored && stored.revision !== record.revision) record.id = crypto.randomUUID();
  if (!stored || isChanged(stored, record)) record.revision = crypto.randomUUID();
  record.solved = [...new Set([...record.solved, ...(stored?.id === record.id ? stored.solved : [])])];
  record.saved = Date.now();
  localStorage.setItem(PREFIX + record.id, JSON.stringify(record));
  sessionStorage.setItem(PREFIX, record.id);
}

export const remove = record => localStorage.removeItem(PREFIX + record.id);

export function latest() {
  takeInEarlierGames();
  return read(PREFIX + sessionStorage.getItem(PREFIX)) ?? records()[0];
}

// Version 0.3 kept one game, and the one before it, under a single key.
function takeInEarlierGames() {
  const kept = read("miai");
  for (const { games, index, path, engine } of [kept?.before, kept].filter(each => each?.games.length)) {
    save(newRecord({ games, index, path, engine, level: kept.level, activity: engine ? "play" : "study" }));
  }
  localStorage.removeItem("miai");
}
