// Only an editor may see a private note.
function visibleTo(user, note) {
  if (note?.private && user !== "editor") return null;
  return note;
}

async function read(id, user) {
  const key = `note:${id}`;
  const cached = await redis.get(key);
  if (cached !== null) {
    return visibleTo(user, JSON.parse(cached));
  }
  const note = await db.notes.get(id);
  await redis.set(key, JSON.stringify(note), { EX: 300 });
  return visibleTo(user, note);
}

async function write(id, changes) {
  await db.notes.save(id, changes);
  await redis.del(`note:${id}`);
}
