# shellcheck shell=bash
# Finds or installs what builds the site: Rust for wasm, Trunk, wasm-bindgen and wasm-opt.

WASM_TARGET=wasm32-unknown-unknown
TRUNK_VERSION=0.21.14
CONDA_RUST_VERSION=1.96.0
OLDEST_BINARYEN=121
BINARYEN_FETCHED_BY_TRUNK=123

oldest_rust() { sed -n 's/^rust-version *= *"\(.*\)".*/\1/p' Cargo.toml; }

locked_wasm_bindgen() {
  awk -F '"' '$1 == "name = " { name = $2 } name == "wasm-bindgen" && $1 == "version = " { print $2 }' Cargo.lock
}

has_recent_rust() { has cargo && has_at_least rustc "$(oldest_rust)"; }

has_rust_for_wasm() {
  local libraries
  has_recent_rust &&
    libraries=$(rustc --print target-libdir --target "$WASM_TARGET" 2>/dev/null) &&
    ls "$libraries"/libstd-*.rlib >/dev/null 2>&1
}

add_wasm_target_with_rustup() {
  has rustup && has_recent_rust || return 1
  say "Adding $WASM_TARGET with rustup"
  rustup target add "$WASM_TARGET" && has_rust_for_wasm
}

install_rust_with_conda() {
  install_conda_prefix conda "rust=$CONDA_RUST_VERSION" "rust-std-$WASM_TARGET=$CONDA_RUST_VERSION" \
    "trunk=$TRUNK_VERSION" "binaryen>=$OLDEST_BINARYEN" && has_rust_for_wasm
}

ensure_rust() {
  local path_without_conda=$PATH
  # An earlier run's choice stands: changing compilers would rebuild everything.
  if use_conda_prefix conda && has_rust_for_wasm; then return; fi
  PATH=$path_without_conda
  if has_rust_for_wasm || add_wasm_target_with_rustup || install_rust_with_conda; then return; fi

  local with_rustup="run 'rustup target add $WASM_TARGET'"
  has_recent_rust || with_rustup="run 'rustup update stable' and 'rustup default stable'"
  has rustup || with_rustup="install Rust with rustup"
  fail "Rust $(oldest_rust) or later with the $WASM_TARGET target is missing and could not be installed." \
    "$with_rustup, or put a micromamba, mamba or conda that reaches conda-forge on PATH. Then try again."
}

# ensure_crate_program PROGRAM CRATE VERSION [CARGO_OPTION...]
ensure_crate_program() {
  local program=$1 crate=$2 version=$3
  shift 3
  if has_exactly "$program" "$version"; then return; fi
  say "Compiling $crate $version into .tools/bin, which takes some minutes, once"
  # --force, because an interrupted install can leave cargo's records and the binary at odds.
  cargo install "$crate" --version "$version" --bin "$program" --root "$TOOLS" --force "$@" ||
    fail "$crate $version could not be installed." \
      "fix what cargo reports above, or put a prebuilt $program $version on PATH. Then try again."
  hash -r
}

has_trunk_and_wasm_opt() { has_exactly trunk "$TRUNK_VERSION" && has_at_least wasm-opt "$OLDEST_BINARYEN"; }

# Seconds instead of a long compile, and it works where Trunk cannot download wasm-opt.
prefer_prebuilt_tools() {
  if has_trunk_and_wasm_opt; then return; fi
  if use_conda_prefix prebuilt && has_trunk_and_wasm_opt; then return; fi
  install_conda_prefix prebuilt "trunk=$TRUNK_VERSION" "binaryen>=$OLDEST_BINARYEN" || true
}

ensure_wasm_opt() {
  if has_at_least wasm-opt "$OLDEST_BINARYEN"; then return; fi
  # Unless it is given a version, Trunk takes any wasm-opt on PATH, and old ones break the module.
  export TRUNK_TOOLS_WASM_OPT="version_$BINARYEN_FETCHED_BY_TRUNK"
  say "Trunk fetches its own wasm-opt. $WASM_OPT_REMEDY"
}
WASM_OPT_REMEDY="If that download fails, put wasm-opt from binaryen $OLDEST_BINARYEN or later on PATH."

# compiles_to_wasm CLANG ARCHIVER
compiles_to_wasm() {
  has "$1" && has "$2" && echo 'int main(void) { return 0; }' | "$1" --target="$WASM_TARGET" -x c -c -o /dev/null - 2>/dev/null &&
    export CC_wasm32_unknown_unknown="$(command -v "$1")" AR_wasm32_unknown_unknown="$(command -v "$2")"
}

# The interpreter is written in C. Apple's clang cannot compile it to wasm, so the one on PATH may not do.
find_clang() {
  local folder
  for folder in "$TOOLS/clang/bin/" "" /opt/homebrew/opt/llvm/bin/ /usr/local/opt/llvm/bin/; do
    if [ ! -e "$TOOLS/clang.unfinished" ] && compiles_to_wasm "${folder}clang" "${folder}llvm-ar"; then return; fi
  done
  return 1
}

ensure_clang() {
  if find_clang; then return; fi
  # The subshell keeps this clang off PATH, where it would take the place of the system's.
  if (install_conda_prefix clang clang llvm-tools) && find_clang; then return; fi
  rm -f "$TOOLS/clang.unfinished"
  if install_with_apt clang && install_with_apt llvm && find_clang; then return; fi
  if has brew && brew install llvm && find_clang; then return; fi
  fail "The build needs a clang that compiles to wasm, with llvm-ar, and none could be installed." \
    "put micromamba, mamba or conda on PATH, or run 'sudo apt-get install clang llvm' or 'brew install llvm'. Then try again."
}

ensure_build_tools() {
  # Cargo's own folder is searched first for clippy and rustfmt unless PATH gives it a place.
  export PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
  has cc || fail "Rust needs a C compiler to link, and there is no cc on PATH." \
    "run 'sudo apt-get install build-essential' on Debian or Ubuntu, or 'xcode-select --install' on macOS."
  ensure_rust
  PATH="$TOOLS/bin:$PATH"
  prefer_prebuilt_tools
  ensure_crate_program trunk trunk "$TRUNK_VERSION" --locked
  # Not --locked: this crate does not install with the lock file that it is published with.
  # Without optimisation it compiles in a third of the time, and adds only seconds to a build.
  ensure_crate_program wasm-bindgen wasm-bindgen-cli "$(locked_wasm_bindgen)" --config profile.release.opt-level=0
  ensure_wasm_opt
  ensure_clang
  ensure_node
  ensure_npm_packages

  export TRUNK_SKIP_VERSION_CHECK=true
  # Trunk refuses the customary NO_COLOR=1.
  if [ -n "${NO_COLOR:-}" ]; then export NO_COLOR=true; else unset NO_COLOR; fi
}

has_rust_linters() { cargo fmt --version >/dev/null 2>&1 && cargo clippy --version >/dev/null 2>&1; }

ensure_rust_linters() {
  if has_rust_linters; then return; fi
  if has rustup && rustup component add rustfmt clippy && has_rust_linters; then return; fi
  fail "rustfmt or clippy is missing and could not be installed." \
    "run 'rustup component add rustfmt clippy', or install both from where your Rust came from."
}
