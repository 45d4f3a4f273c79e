import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

TIMEOUT = int(os.environ.get("REDIS_TIMEOUT_MS", "500")) / 1000
log = logging.getLogger("cache")


def connect(url: str) -> Redis:
    # It connects on first use, so the app starts without Redis.
    return Redis.from_url(
        url,
        socket_timeout=TIMEOUT,
        socket_connect_timeout=TIMEOUT,
        # Retries would multiply the wait.
        retry=Retry(NoBackoff(), 0),
        decode_responses=True,
        encoding_errors="replace",
    )


@contextmanager
def reporting() -> Iterator[None]:
    # A cache error or a broken entry must not fail the request.
    try:
        yield
    except (RedisError, JSONDecodeError) as error:
        log.warning("The cache failed: %r", error)
