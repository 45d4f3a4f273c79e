"""python.test.js runs these against a Redis of its own, which they empty and freeze."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from threading import Semaphore
from types import ModuleType
from typing import Any
from unittest.mock import Mock, patch

import pytest

import cache_aside
import generation
import lease
import single_flight
import version_guard
from services import db, redis

# Without this variable nothing runs, so no other Redis is emptied.
PID = int(os.environ["REDIS_PID"])
GUARDED = [generation, version_guard, lease]
RECIPES = [cache_aside, single_flight, *GUARDED]
ID = "ç {1"
each = pytest.mark.parametrize("recipe", RECIPES)
real_get = db.notes.get


@pytest.fixture(autouse=True)
def loads() -> Iterator[Mock]:
    redis.flushall()
    db.notes.rows.clear()
    with patch.object(db.notes, "get", side_effect=real_get) as spy:
        yield spy


def title(recipe: ModuleType) -> Any:
    return (recipe.get_note(ID) or {}).get("title")


def save(recipe: ModuleType, text: str) -> None:
    recipe.save_note(ID, {"title": text})


def during_load(loads: Mock, write: Callable[[], object]) -> None:
    def load(note_id: str) -> object:
        loads.side_effect = real_get
        old = real_get(note_id)
        write()
        return old

    loads.side_effect = load


@each
def test_each_write_costs_one_load(recipe: ModuleType, loads: Mock, caplog: pytest.LogCaptureFixture) -> None:
    assert (title(recipe), title(recipe), loads.call_count) == (None, None, 1)
    for count, text in enumerate(["Çay", "Coffee", None, "Back at version 1"], 2):
        if text:
            save(recipe, text)
        else:
            recipe.delete_note(ID)
        assert (title(recipe), title(recipe), loads.call_count) == (text, text, count)
    assert all(redis.ttl(key) != -1 for key in redis.keys())
    assert not caplog.records


@each
def test_ttl_has_whole_jitter(recipe: ModuleType, caplog: pytest.LogCaptureFixture) -> None:
    with (
        patch("random.uniform", return_value=1.0987),
        patch.object(redis, "execute_command", wraps=redis.execute_command) as sent,
    ):
        title(recipe)
        assert 33 in sent.call_args.args
        save(recipe, "Tea")
        title(recipe)
        assert 330 in sent.call_args.args
    assert not caplog.records


@each
def test_100_misses_at_once(recipe: ModuleType, loads: Mock) -> None:
    save(recipe, "Tea")
    arrived = Semaphore(0)

    class Flights(dict[str, object]):
        def setdefault(self, key: str, default: object = None) -> object:
            arrived.release()
            return super().setdefault(key, default)

    if recipe is single_flight:
        # The load lasts until every reader has looked for a flight.
        during_load(loads, lambda: [arrived.acquire() for _ in range(100)])
    with patch.object(single_flight, "loads", Flights()), ThreadPoolExecutor(100) as pool:
        assert list(pool.map(title, [recipe] * 100)) == ["Tea"] * 100
    assert loads.call_count <= (1 if recipe is single_flight else 100)


@each
def test_full_redis_hits_and_clears(recipe: ModuleType, loads: Mock) -> None:
    save(recipe, "Tea")
    title(recipe)
    redis.config_set("maxmemory-policy", "noeviction")
    redis.config_set("maxmemory", 1)
    try:
        assert (title(recipe), loads.call_count) == ("Tea", 1)
        save(recipe, "Coffee")
        assert title(recipe) == "Coffee"
    finally:
        redis.config_set("maxmemory", 0)


@each
def test_broken_entry_is_replaced(recipe: ModuleType, loads: Mock, caplog: pytest.LogCaptureFixture) -> None:
    save(recipe, "Tea")
    title(recipe)
    [key] = [key for key in map(str, redis.keys()) if ID in key and not key.endswith(":version")]
    redis.set(key, b"\x80\x04\xff")
    assert (title(recipe), title(recipe), loads.call_count, len(caplog.records)) == ("Tea", "Tea", 2, 1)


@each
def test_datetime_is_the_same_on_a_miss_and_a_hit(recipe: ModuleType) -> None:
    recipe.save_note(ID, {"at": datetime(2026, 1, 1)})
    assert recipe.get_note(ID) == recipe.get_note(ID)


@each
def test_failed_load_is_raised_and_not_kept(recipe: ModuleType, loads: Mock) -> None:
    loads.side_effect = [OSError("No database"), {"title": "Tea", "version": 1}]
    with pytest.raises(OSError, match="No database"):
        title(recipe)
    assert title(recipe) == "Tea"


@pytest.mark.parametrize("recipe", GUARDED)
def test_no_late_fill_undoes_a_create_or_a_delete(recipe: ModuleType, loads: Mock) -> None:
    def after_race(write: Callable[[], object]) -> Any:
        during_load(loads, write)
        title(recipe)
        return title(recipe)

    assert after_race(lambda: save(recipe, "Tea")) == "Tea"
    save(recipe, "Old")
    assert after_race(lambda: (recipe.delete_note(ID), recipe.save_note(ID, {"title": "New"}))) == "New"
    save(recipe, "Old")
    assert after_race(lambda: recipe.delete_note(ID)) is None


def test_a_write_reaches_the_list() -> None:
    assert generation.list_notes() == []
    note = generation.save_note(ID, {})
    assert generation.list_notes() == generation.list_notes() == [note]
    generation.delete_note(ID)
    assert generation.list_notes() == []


@pytest.mark.filterwarnings("ignore:coroutine")
def test_an_async_load_is_refused() -> None:
    async def load() -> None: ...

    with pytest.raises(TypeError, match="async"):
        generation.cached("page", load)


def test_a_read_after_a_write_does_not_join_an_older_flight(loads: Mock) -> None:
    def write_and_read() -> None:
        save(single_flight, "Tea")
        assert title(single_flight) == "Tea"

    during_load(loads, write_and_read)
    title(single_flight)


@pytest.mark.parametrize("version", [datetime(2026, 1, 1), "2026-01-01", 2**53, 1.5, None])
def test_a_version_that_cannot_be_compared_is_refused(version: object, loads: Mock) -> None:
    loads.side_effect = [{"version": version}]
    with pytest.raises(TypeError, match="whole number"):
        title(version_guard)
    with patch.object(db.notes, "save", return_value={"version": version}), pytest.raises(TypeError, match="whole"):
        save(version_guard, "Tea")


USE_EACH = f"""
import example
for recipe in map(__import__, {[recipe.__name__ for recipe in RECIPES]}):
    recipe.save_note("tea", {{"title": "Tea"}})
    assert recipe.get_note("tea")["title"] == "Tea"
    recipe.delete_note("tea")
"""


def reports_of_each(url: str) -> str:
    env = {**os.environ, "REDIS_URL": url, "REDIS_TIMEOUT_MS": "100"}
    run = subprocess.run([sys.executable, "-B", "-c", USE_EACH], env=env, capture_output=True, text=True)
    assert run.returncode == 0 and "Tea note" in run.stdout, run.stderr
    return run.stderr


def test_with_redis_stopped_every_recipe_answers() -> None:
    assert "The cache failed" in reports_of_each(os.environ["STOPPED_REDIS_URL"])


def test_with_redis_frozen_reads_and_writes_end() -> None:
    os.kill(PID, signal.SIGSTOP)
    try:
        assert "Timeout" in reports_of_each(os.environ["REDIS_URL"])
    finally:
        os.kill(PID, signal.SIGCONT)
