from unittest.mock import patch
from uuid import uuid4

from cache_aside import get_note, save_note
from services import Note, db, redis


def test_the_ttl_bounds_a_late_fill() -> None:
    note_id = str(uuid4())
    old = save_note(note_id, {"title": "Tea"})

    def slow_load(_: str) -> Note:
        # The write lands after the load and before the store.
        save_note(note_id, {"title": "Coffee"})
        return old

    with patch.object(db.notes, "get", slow_load):
        get_note(note_id)
    assert get_note(note_id) == old
    assert 0 < redis.ttl(f"note:{note_id}") <= 330
