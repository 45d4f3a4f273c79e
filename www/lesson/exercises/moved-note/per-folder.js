async function list(folder) {
  const name = `generation:${folder}`;
  let generation = await redis.get(name);
  if (generation === null) {
    generation = crypto.randomUUID();
    await redis.set(name, generation, { EX: 300 });
  }
  const key = `folder:${folder}:${generation}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  const notes = await db.notes.find({ folder });
  await redis.set(key, JSON.stringify(notes), { EX: 300 });
  return notes;
}

async function write(id, changes) {
  const note = await db.notes.save(id, changes);
  await redis.del(`generation:${note.folder}`);
}
