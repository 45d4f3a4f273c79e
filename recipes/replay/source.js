import sqlite from "node-sqlite3-wasm";

/** @typedef {{ id: string, title: string, version: number }} Note */
/** @typedef {Pick<ReturnType<typeof openSource>, "load" | "save">} Source */
/**
 * What a replay gives to a design.
 * @typedef {object} Setup
 * @property {import("redis").RedisClientType} redis
 * @property {Source} source
 */

/** @param {string} file */
export function openSource(file) {
  const db = new sqlite.Database(file);
  db.exec(`CREATE TABLE IF NOT EXISTS notes
    (id TEXT PRIMARY KEY, title TEXT NOT NULL, version INTEGER NOT NULL)`);

  return {
    /**
     * One query, so the version belongs to this title.
     * @param {string} id
     */
    async load(id) {
      const row = db.get("SELECT * FROM notes WHERE id = ?", [id]);
      return /** @type {Note | null} */ (row);
    },

    /**
     * The commit itself raises the version, so no two share one.
     * @param {string} id
     * @param {string} title
     */
    async save(id, title) {
      const [row] = db.all(
        `INSERT INTO notes VALUES (?, ?, 1) ON CONFLICT (id)
         DO UPDATE SET title = excluded.title, version = version + 1
         RETURNING *`,
        [id, title],
      );
      return /** @type {Note} */ (row);
    },

    close: () => db.close(),
  };
}
