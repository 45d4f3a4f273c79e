async function read(id) {
  const key = `note:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  return note;
}

async function list() {
  const key = "notes:all";
  const cached = await redis.get(key);
  if (cached !== null) return JSON.parse(cached);
  const notes = await db.notes.find();
  await redis.set(key, JSON.stringify(notes), { EX: 300 });
  return notes;
}

async function write(id, changes) {
  const note = await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
  const notes = (await list()).filter((n) => n.id !== id);
  notes.push(note);
  notes.sort((a, b) => a.id.localeCompare(b.id));
  const text = JSON.stringify(notes);
  await redis.set("notes:all", text, { EX: 300 });
}
