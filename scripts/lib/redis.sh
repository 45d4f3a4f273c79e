# shellcheck shell=bash
# Finds or installs the Redis that the recipes and the code checker are tested against. The tests start and stop it.

# The checker offers IFEQ and DELEX, which came with Redis 8.4.
has_recent_redis() {
  "${REDIS_SERVER:-redis-server}" --version 2>/dev/null | grep -Eq 'Redis server v=(8\.([4-9]|[1-9][0-9])|9|[1-9][0-9])\.'
}

ensure_redis() {
  if has_recent_redis || { use_conda_prefix redis && has_recent_redis; }; then return; fi
  if install_conda_prefix redis 'redis-server>=8.4' && has_recent_redis; then return; fi
  if has brew && brew install redis && has_recent_redis; then return; fi
  fail "The tests need redis-server 8.4 or later, which could not be installed." \
    "put micromamba, mamba or conda on PATH, or set REDIS_SERVER to the full path of such a server."
}
