async function read(id) {
  const key = `note:${id}`;
  try {
    const cached = await redis.get(key);
    if (cached !== null) return JSON.parse(cached);
    const note = await db.notes.get(id);
    await redis.set(key, JSON.stringify(note), { EX: 300 });
    return note;
  } catch {
    return read(id);
  }
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
