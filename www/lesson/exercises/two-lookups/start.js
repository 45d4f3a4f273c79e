async function read(id) {
  const key = `note:${id}`;
  if (await redis.exists(key)) {
    return JSON.parse(await redis.get(key));
  }
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  return note;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
