const cache = new Map();

async function read(id) {
  if (cache.has(id)) return cache.get(id);
  const note = await db.notes.get(id);
  cache.set(id, note);
  return note;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  cache.clear();
}
