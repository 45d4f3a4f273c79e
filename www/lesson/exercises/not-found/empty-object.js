async function read(id) {
  const key = `note:${id}`;
  const cached = JSON.parse(await redis.get(key));
  if (cached) return cached;
  const note = await db.notes.get(id);
  const text = JSON.stringify(note ?? {});
  await redis.set(key, text, { EX: 300 });
  return note;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
