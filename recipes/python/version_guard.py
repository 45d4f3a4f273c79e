import json
import random
from pathlib import Path
from typing import Any
from uuid import uuid4

from client import reporting
from services import Note, db, redis

# The .lua files go in the folder above this file's.
LUA = Path(__file__).resolve().parent.parent
set_if_not_older = redis.register_script((LUA / "set-if-not-older.lua").read_text())
delete_and_mark = redis.register_script((LUA / "delete-and-mark.lua").read_text())


def keys_of(note_id: str) -> list[str]:
    # The braces keep all three keys on one node of a cluster.
    return [f"note:{{{note_id}}}{part}" for part in ("", ":version", ":deletion")]


def jitter(seconds: int) -> int:
    # Jitter keeps entries from expiring together. Redis takes only whole seconds.
    return round(seconds * random.uniform(1, 1.1))


def version_of(note: Note) -> int:
    # Lua cannot compare dates, and rounds larger numbers.
    version = note["version"]
    if type(version) is int and 0 <= version < 2**53:
        return version
    raise TypeError(f"A version must be a whole number from 0 to 2^53 - 1, not {version!r}.")


def get_note(note_id: str) -> Any:
    deletion = None
    with reporting():
        cached, _, deletion = redis.mget(keys_of(note_id))
        if cached is not None:
            return json.loads(cached)
    note = db.notes.get(note_id)
    text = json.dumps(note, default=str)
    # "Not found" is older than every version, and is kept only briefly.
    version, ttl = (version_of(note), 300) if note else (-1, 30)
    with reporting():
        set_if_not_older(keys_of(note_id), [text, version, deletion or "", jitter(ttl)])
    # The JSON is parsed on a miss too, so a datetime is always returned as text.
    return json.loads(text)


def save_note(note_id: str, changes: Note) -> Note:
    # This creates or updates.
    note = db.notes.save(note_id, changes)
    with reporting():
        delete_and_mark(keys_of(note_id), ["saved", version_of(note)])
    return note


def delete_note(note_id: str) -> None:
    db.notes.remove(note_id)
    with reporting():
        delete_and_mark(keys_of(note_id), ["deleted", str(uuid4())])
