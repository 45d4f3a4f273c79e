# shellcheck shell=bash
# Installs what the Python recipes are checked with into a virtual environment.

PYTHON_ENV="$TOOLS/python"
PYTHON_REQUIREMENTS=recipes/python/requirements.txt

# Debian's python3 may lack ensurepip, without which a virtual environment has no pip.
has_usable_python() { has_at_least python3 3.10 && python3 -c 'import ensurepip, venv' 2>/dev/null; }

ensure_python() {
  # The list is copied last, so an install that was cut short is done again.
  if cmp -s "$PYTHON_REQUIREMENTS" "$PYTHON_ENV/requirements.txt" && "$PYTHON_ENV/bin/python" -c 'import redis' 2>/dev/null; then return; fi
  has_usable_python ||
    { use_conda_prefix conda-python && has_usable_python; } ||
    { install_conda_prefix conda-python 'python>=3.10' && has_usable_python; } ||
    fail "The tests need Python 3.10 or later with venv, which could not be installed." \
      "install python3 and its venv module, or put micromamba, mamba or conda on PATH."
  say "Installing $PYTHON_REQUIREMENTS into .tools/python"
  { python3 -m venv --clear "$PYTHON_ENV" &&
    "$PYTHON_ENV/bin/python" -m pip install --quiet --disable-pip-version-check --requirement "$PYTHON_REQUIREMENTS"; } ||
    fail "The Python packages could not be installed." "check that pip can reach a package index."
  cp "$PYTHON_REQUIREMENTS" "$PYTHON_ENV/requirements.txt"
}
