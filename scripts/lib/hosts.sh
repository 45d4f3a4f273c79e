# shellcheck shell=bash
# Finds or installs the real hosts: WebKitGTK with a display to run on, Open edX's SCORM XBlock, and Varnish.

OLDEST_PYTHON=3.11
XBLOCK_REQUIREMENTS=tests/hosts/workbench/requirements.txt

# ensure_debian_program PROGRAM PACKAGE
ensure_debian_program() {
  if has "$1" || { install_with_apt "$2" && has "$1"; }; then return; fi
  fail "The host tests need $1, which could not be installed." \
    "run 'sudo apt-get install $2' on Debian, or install it from your own Linux distribution."
}

ensure_webkit() {
  ensure_debian_program WebKitWebDriver webkit2gtk-driver
  ensure_debian_program xvfb-run xvfb
  ensure_debian_program xauth xauth
  ensure_debian_program dbus-run-session dbus-x11
}

ensure_varnish() {
  # Debian keeps varnishd here.
  PATH="$PATH:/usr/sbin"
  ensure_debian_program varnishd varnish
  ensure_debian_program faketime faketime
}

# Debian ships Python without the part that puts pip in a venv.
has_python() { has_at_least python3 "$OLDEST_PYTHON" && python3 -c "import ensurepip" 2>/dev/null; }

ensure_python() {
  if has_python || { install_with_apt python3-venv && has_python; }; then return; fi
  fail "The XBlock needs Python $OLDEST_PYTHON or later with venv, which could not be installed." \
    "run 'sudo apt-get install python3-venv' on Debian 12 or later, or put such a python3 on PATH."
}

ensure_xblock() {
  local venv="$TOOLS/xblock"
  # Written last, so it stands for a finished install of exactly these packages.
  local receipt="$venv/.installed-from"
  if cmp -s "$XBLOCK_REQUIREMENTS" "$receipt" && "$venv/bin/python" -c "import xblock" 2>/dev/null; then return; fi
  ensure_python
  say "Installing Open edX's SCORM XBlock into .tools/xblock"
  { python3 -m venv --clear "$venv" &&
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps --requirement "$XBLOCK_REQUIREMENTS"; } ||
    fail "The XBlock could not be installed." "fix what pip reports above, then try again."
  cp "$XBLOCK_REQUIREMENTS" "$receipt"
}
