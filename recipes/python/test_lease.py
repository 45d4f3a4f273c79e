from unittest.mock import patch
from uuid import uuid4

from lease import get_note, save_note
from services import Note, db, redis


def test_a_late_fill_is_never_read() -> None:
    redis.ping()  # Without Redis, this test would prove nothing.
    note_id = str(uuid4())
    old = save_note(note_id, {"title": "Tea"})

    def slow_load(_: str) -> Note:
        # The write lands after the load and before the store.
        save_note(note_id, {"title": "Coffee"})
        return old

    with patch.object(db.notes, "get", slow_load):
        get_note(note_id)
    assert get_note(note_id) == db.notes.get(note_id) != old
