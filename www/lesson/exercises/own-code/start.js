async function getNote(id) {
  const key = `note:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  return note;
}

async function renameNote(id, title) {
  await db.notes.save(id, { title });
  await redis.del(`note:${id}`);
}
