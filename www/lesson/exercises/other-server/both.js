const cache = new Map();

async function read(id) {
  if (cache.has(id)) return cache.get(id);
  const key = `note:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  cache.set(id, note);
  return note;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  cache.delete(id);
  await redis.del(`note:${id}`);
}
