# shellcheck shell=bash
# Finds or installs what checks the site: Chromium, Firefox and mdBook.

MDBOOK_VERSION=0.5.2

# Asks the tests' own search, so that the two cannot disagree.
has_browser() {
  node --input-type=module --eval "
    import { find$1 } from './tests/browser/support/browsers.js';
    process.exit(find$1() ? 0 : 1);"
}

ensure_chromium() {
  # The tests are much quicker in the headless shell, so it is worth having beside a whole Chromium.
  [ -n "${CHROMIUM:-}" ] || has chromium-headless-shell || install_with_apt chromium-headless-shell || true
  if has_browser Chromium; then return; fi
  if [ -n "${CHROMIUM:-}" ]; then
    fail "CHROMIUM is '$CHROMIUM', which does not start." \
      "set CHROMIUM to the full path of a Chromium or Chrome executable, or unset it."
  fi
  if install_with_apt chromium && has_browser Chromium; then return; fi
  fail "The browser tests need a Chromium that starts, and none could be installed." \
    "install Chromium or Chrome ('sudo apt-get install chromium' on Debian), or set CHROMIUM to its full path."
}

ensure_firefox() {
  if has_browser Firefox; then return; fi
  if [ -z "${FIREFOX:-}" ] && install_with_apt firefox-esr && has_browser Firefox; then return; fi
  fail "The smoke test needs a Firefox that starts, and none could be found or installed." \
    "install Firefox ('sudo apt-get install firefox-esr' on Debian), or set FIREFOX to its full path."
}

ensure_mdbook() {
  if has mdbook; then return; fi
  if use_conda_prefix mdbook || install_conda_prefix mdbook "mdbook=$MDBOOK_VERSION"; then return; fi
  ensure_crate_program mdbook mdbook "$MDBOOK_VERSION" --locked --no-default-features
}
