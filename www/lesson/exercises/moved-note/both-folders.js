async function list(folder) {
  const key = `folder:${folder}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  const notes = await db.notes.find({ folder });
  await redis.set(key, JSON.stringify(notes), { EX: 300 });
  return notes;
}

async function write(id, changes) {
  const old = await db.notes.get(id);
  const note = await db.notes.save(id, changes);
  await redis.del(`folder:${note.folder}`);
  if (old) await redis.del(`folder:${old.folder}`);
}
