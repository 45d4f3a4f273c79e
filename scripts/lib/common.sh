# shellcheck shell=bash
# Shared by every script, which runs from the project's root.
# macOS ships bash 3.2, so nothing under scripts/ may need a later one.

TOOLS="$PWD/.tools"

say() { printf '==> %s\n' "$*" >&2; }

# fail PROBLEM REMEDY
fail() {
  printf 'error: %s\nremedy: %s\n' "$1" "$2" >&2
  exit 1
}

has() { command -v "$1" >/dev/null 2>&1; }

# Prints nothing for a program that is missing or does not start.
version_of() {
  { "$1" --version 2>/dev/null || true; } |
    awk 'NR == 1 && match($0, /[0-9]+(\.[0-9]+)*/) { print substr($0, RSTART, RLENGTH) }'
}

# has_exactly PROGRAM VERSION
has_exactly() { [ "$(version_of "$1")" = "$2" ]; }

# has_at_least PROGRAM VERSION
has_at_least() {
  local found
  found=$(version_of "$1")
  [ -n "$found" ] &&
    printf '%s\n' "$2" "$found" | sort -c -t . -k 1,1n -k 2,2n -k 3,3n 2>/dev/null
}

conda_client() { command -v micromamba || command -v mamba || command -v conda; }

# Puts the prefix .tools/NAME first on PATH, if it was installed to the end.
use_conda_prefix() {
  [ -d "$TOOLS/$1/bin" ] && [ ! -e "$TOOLS/$1.unfinished" ] && PATH="$TOOLS/$1/bin:$PATH"
}

# install_conda_prefix NAME PACKAGE...
# A prefix records its own path, so it cannot be built aside and renamed.
# A marker beside it tells the next run that the install was cut short.
install_conda_prefix() {
  local client name=$1 prefix="$TOOLS/$1"
  shift
  client=$(conda_client) || return 1
  say "Installing $* from conda-forge into .tools/$name"
  mkdir -p "$TOOLS" &&
    touch "$prefix.unfinished" &&
    rm -rf "$prefix" &&
    "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" &&
    rm "$prefix.unfinished" &&
    use_conda_prefix "$name"
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

install_with_apt() {
  has apt-get && as_root true 2>/dev/null || return 1
  say "Installing $1 with apt-get"
  # One unreachable source fails the update, though the others may have the package.
  as_root apt-get update -qq || true
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1"
}
