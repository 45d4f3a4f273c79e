import json
import random
from collections.abc import Awaitable, Callable
from typing import Any
from uuid import uuid4

from client import reporting
from services import Note, db, redis

GENERATION = "notes:generation"


def jitter(seconds: int) -> int:
    # Jitter keeps entries from expiring together. Redis takes only whole seconds.
    return round(seconds * random.uniform(1, 1.1))


def current_generation() -> object:
    # The get comes first, because a full Redis refuses every set.
    if current := redis.get(GENERATION):
        return current
    # It is random, because a counter that is evicted starts again and revives old keys.
    fresh = str(uuid4())
    return fresh if redis.set(GENERATION, fresh, ex=jitter(86400), nx=True) else redis.get(GENERATION)


# The name must hold every argument that changes the result.
def cached(name: str, load: Callable[[], object]) -> Any:
    key = None
    with reporting():
        # It is read before the load, so a late fill lands under a key that nobody asks for.
        if generation := current_generation():
            key = f"notes:{generation}:{name}"
            if (entry := redis.get(key)) is not None:
                return json.loads(entry)
    value = load()
    if isinstance(value, Awaitable):
        raise TypeError("The load must not be async, because this client cannot await it.")
    text = json.dumps(value, default=str)
    if key:
        # "Not found" is kept only briefly.
        with reporting():
            redis.set(key, text, ex=jitter(30 if value is None else 300))
    # The JSON is parsed on a miss too, so a datetime is always returned as text.
    return json.loads(text)


def get_note(note_id: str) -> Any:
    return cached(f"note:{note_id}", lambda: db.notes.get(note_id))


def list_notes() -> Any:
    return cached("list", db.notes.find)


def save_note(note_id: str, changes: Note) -> Note:
    # This creates or updates.
    note = db.notes.save(note_id, changes)
    # One delete retires every note, list and "not found".
    with reporting():
        redis.delete(GENERATION)
    return note


def delete_note(note_id: str) -> None:
    db.notes.remove(note_id)
    with reporting():
        redis.delete(GENERATION)
