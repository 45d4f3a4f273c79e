// The loads that are running on this server, by key.
const loads = new Map();

async function loadAndStore(id, key) {
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  loads.delete(key);
  return note;
}

async function read(id) {
  const key = `note:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  if (!loads.has(key)) {
    loads.set(key, loadAndStore(id, key));
  }
  return loads.get(key);
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
