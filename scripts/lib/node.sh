# shellcheck shell=bash
# Finds or installs Node.js and the npm packages, which bundle and check the scripts and styles.

OLDEST_NODE=20.19
CONDA_NODE_VERSION=22

has_node() { has npm && has_at_least node "$OLDEST_NODE"; }

ensure_node() {
  if has_node; then return; fi
  if use_conda_prefix node && has_node; then return; fi
  if install_conda_prefix node "nodejs=$CONDA_NODE_VERSION" && has_node; then return; fi
  fail "The build needs Node.js $OLDEST_NODE or later with npm, which could not be installed." \
    "install Node.js, or put a micromamba, mamba or conda that reaches conda-forge on PATH. Then try again."
}

ensure_npm_packages() {
  # Written last, so it stands for a finished install of exactly these packages.
  local receipt=node_modules/.installed-from
  if cat package.json package-lock.json | cmp -s - "$receipt"; then return; fi
  say "Installing the npm packages into node_modules"
  rm -f "$receipt"
  npm ci --include=dev --no-audit --no-fund ||
    fail "The npm packages could not be installed." "fix what npm reports above, then try again."
  cat package.json package-lock.json >"$receipt"
}
