async function read(id) {
  const key = `note:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  // Redis has no copy, so load the note and store one.
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  return note;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
