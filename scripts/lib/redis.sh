# shellcheck shell=bash
# Finds or installs the Redis that the recipes are tested against. The tests start and stop it.

ensure_redis() {
  if has "${REDIS_SERVER:-redis-server}" || use_conda_prefix redis; then return; fi
  # conda-forge comes first, since Debian's package also starts a server of its own.
  if install_conda_prefix redis redis-server || install_with_apt redis-server; then return; fi
  fail "The recipes' tests need redis-server, which could not be installed." \
    "install Redis ('brew install redis' on macOS), or set REDIS_SERVER to its full path."
}
