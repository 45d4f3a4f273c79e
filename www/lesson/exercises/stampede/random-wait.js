async function read(id) {
  const key = `note:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  await sleep(Math.random() * 100);
  const again = await redis.get(key);
  if (again !== null) return JSON.parse(again);
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  return note;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
