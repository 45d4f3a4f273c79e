async function read(id) {
  const key = `note:${id}`;
  const cached = JSON.parse(await redis.get(key));
  if (cached) return cached;
  if (await redis.exists(`missing:${id}`)) return null;
  const note = await db.notes.get(id);
  if (note === null) {
    await redis.set(`missing:${id}`, "yes", { EX: 300 });
    return null;
  }
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  return note;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
