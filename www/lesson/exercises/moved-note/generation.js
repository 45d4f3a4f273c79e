async function list(folder) {
  let generation = await redis.get("generation");
  if (generation === null) {
    generation = crypto.randomUUID();
    await redis.set("generation", generation, { EX: 300 });
  }
  const key = `folder:${folder}:${generation}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  const notes = await db.notes.find({ folder });
  await redis.set(key, JSON.stringify(notes), { EX: 300 });
  return notes;
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del("generation");
}
