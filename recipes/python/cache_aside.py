import json
import random
from typing import Any

from client import reporting
from services import Note, db, redis


def key_of(note_id: str) -> str:
    return f"note:{note_id}"


def jitter(seconds: int) -> int:
    # Jitter keeps entries from expiring together. Redis takes only whole seconds.
    return round(seconds * random.uniform(1, 1.1))


def get_note(note_id: str) -> Any:
    with reporting():
        if (cached := redis.get(key_of(note_id))) is not None:
            return json.loads(cached)
    note = db.notes.get(note_id)
    text = json.dumps(note, default=str)
    # If a write happens now, old data stays until the TTL ends. "Not found" is kept briefly.
    with reporting():
        redis.set(key_of(note_id), text, ex=jitter(300 if note else 30))
    # The JSON is parsed on a miss too, so a datetime is always returned as text.
    return json.loads(text)


def save_note(note_id: str, changes: Note) -> Note:
    # This creates or updates.
    note = db.notes.save(note_id, changes)
    # This also clears a cached "not found". If it fails, the old entry stays until its TTL.
    with reporting():
        redis.delete(key_of(note_id))
    return note


def delete_note(note_id: str) -> None:
    db.notes.remove(note_id)
    with reporting():
        redis.delete(key_of(note_id))
