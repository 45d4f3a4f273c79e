// Run "npm install redis", and put "type": "module" in package.json.
import { connect } from "./client.js";

export const redis = await connect(process.env.REDIS_URL);

/** @typedef {{ id: string, version: number, [field: string]: unknown }} Note */
/** @type {Map<string, Note>} */
const rows = new Map();

// This stands in for your database. A write must have committed when it returns.
export const db = {
  notes: {
    /** @param {string} id */
    async get(id) {
      return structuredClone(rows.get(id) ?? null);
    },
    async find(where = {}) {
      const fields = Object.entries(where);
      const found = [...rows.values()].filter((row) => fields.every(([name, value]) => row[name] === value));
      return structuredClone(found.sort((a, b) => (a.id < b.id ? -1 : 1)));
    },
    /** @type {(id: string, changes: object) => Promise<Note>} */
    async save(id, changes) {
      const old = rows.get(id);
      const row = { ...old, ...changes, id, version: (old?.version ?? 0) + 1 };
      rows.set(id, structuredClone(row));
      return row;
    },
    /** @param {string} id */
    async remove(id) {
      const old = rows.get(id) ?? null;
      rows.delete(id);
      return old;
    },
  },
};
