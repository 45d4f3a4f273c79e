async function read(id) {
  const key = `note:${id}`;
  const cached = await redis.get(key).catch(() => null);
  if (cached !== null) return JSON.parse(cached);
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note)).catch(() => {});
  await redis.expire(key, 300).catch(() => {});
  return note;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
