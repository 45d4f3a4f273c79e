import json
import random
from concurrent.futures import Future
from threading import Lock
from typing import Any

from client import reporting
from services import Note, db, redis

loads: dict[str, Future[str]] = {}
lock = Lock()


def key_of(note_id: str) -> str:
    return f"note:{note_id}"


def jitter(seconds: int) -> int:
    # Jitter keeps entries from expiring together. Redis takes only whole seconds.
    return round(seconds * random.uniform(1, 1.1))


def refill(note_id: str) -> str:
    note = db.notes.get(note_id)
    text = json.dumps(note, default=str)
    # If a write happens now, old data stays until the TTL ends. "Not found" is kept briefly.
    with reporting():
        redis.set(key_of(note_id), text, ex=jitter(300 if note else 30))
    return text


def get_note(note_id: str) -> Any:
    with reporting():
        if (cached := redis.get(key_of(note_id))) is not None:
            return json.loads(cached)
    mine: Future[str] = Future()
    with lock:
        load = loads.setdefault(key_of(note_id), mine)
    if load is mine:
        try:
            mine.set_result(refill(note_id))
        except BaseException as error:
            # Every waiting thread must hear of the failure, or it would wait for ever.
            mine.set_exception(error)
            raise
        finally:
            with lock:
                # After a write, the key may belong to a newer load.
                if loads.get(key_of(note_id)) is mine:
                    del loads[key_of(note_id)]
    # Each reader parses a copy of its own, just as on a hit.
    return json.loads(load.result())


def invalidate(note_id: str) -> None:
    with reporting():
        redis.delete(key_of(note_id))
    # Without this, a later read could join a load from before the write.
    with lock:
        loads.pop(key_of(note_id), None)


def save_note(note_id: str, changes: Note) -> Note:
    # This creates or updates.
    note = db.notes.save(note_id, changes)
    invalidate(note_id)
    return note


def delete_note(note_id: str) -> None:
    db.notes.remove(note_id)
    invalidate(note_id)
