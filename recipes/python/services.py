# Run "pip install redis".
import os
from copy import deepcopy
from typing import Any

from client import connect

Note = dict[str, Any]
redis = connect(os.environ.get("REDIS_URL", "redis://localhost"))


# This stands in for your database. A write must have committed when it returns.
class Notes:
    def __init__(self) -> None:
        self.rows: dict[str, Note] = {}

    def get(self, note_id: str) -> Note | None:
        return deepcopy(self.rows.get(note_id))

    def find(self, **where: object) -> list[Note]:
        return [deepcopy(row) for _, row in sorted(self.rows.items()) if where.items() <= row.items()]

    def save(self, note_id: str, changes: Note) -> Note:
        old = self.rows.get(note_id, {"version": 0})
        row = {**old, **changes, "id": note_id, "version": old["version"] + 1}
        self.rows[note_id] = row
        return deepcopy(row)

    def remove(self, note_id: str) -> Note | None:
        return self.rows.pop(note_id, None)


class Database:
    notes = Notes()


db = Database()
