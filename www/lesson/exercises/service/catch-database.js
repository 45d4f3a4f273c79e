async function cached(key, load, ttl) {
  const text = await redis.get(key);
  if (text !== null) return JSON.parse(text);
  const data = await load();
  await redis.set(key, JSON.stringify(data), { EX: ttl });
  return data;
}

function visibleTo(viewer, user) {
  if (user === null || viewer === "admin") return user;
  return { id: user.id, name: user.name };
}

async function getUser(id, viewer) {
  const load = async () =>
    visibleTo(viewer, await db.users.get(id));
  return cached(`user:${id}`, load, 300);
}

async function getTeam(id) {
  const load = () => db.teams.get(id).catch(() => null);
  return cached(`team:${id}`, load, 600);
}

async function listMembers(teamId) {
  const load = () => db.users.find({ teamId });
  const users = await cached(`members:${teamId}`, load);
  return users.map((user) => user.name);
}

async function addUser(id, name, teamId) {
  await db.users.save(id, { name, teamId });
  await redis.del([`user:${id}`, `members:${teamId}`]);
}

async function renameUser(id, name) {
  await db.users.save(id, { name });
  await redis.del(`user:${id}`);
}

async function renameTeam(id, name) {
  await redis.del(`team:${id}`);
  await db.teams.save(id, { name });
}
