# shellcheck shell=bash
# What the scripts of the verified checker share. Source it; do not run it.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

lean_project=$root/checker/lean
lean_version=$(sed 's/.*:v//' "$lean_project/lean-toolchain")
lean_path=$PATH

# Sets lean_path. The compilers that come with Lean stay out of the PATH that cargo sees.
get_lean() {
    local cache prefix
    if have lake && [[ $(cd "$lean_project" && lake --version) == *"Lean version $lean_version)"* ]]; then
        return
    fi
    cache=$(cache_folder) || die "there is no folder to keep Lean in"
    prefix=$cache/lean-$lean_version-$(uname -m)-conda
    have flock || die "missing: flock (Debian: util-linux)"
    mkdir -p "$cache" || die "cannot create $cache: set XDG_CACHE_HOME to a writable folder"
    { flock 9 && from_conda Lean "$lean_version" "lean4==$lean_version" "$prefix"; } \
        9>"$cache/lean.lock" </dev/null >&2 ||
        die "Lean $lean_version is missing: put its lake on the PATH, or micromamba, mamba or" \
            "conda to download it from conda-forge (about 4 GB when installed)"
    lean_path=$prefix/bin:$PATH
}

run_lake() { (cd "$lean_project" && PATH=$lean_path lake "$@"); }

# Builds the proofs and both programs, and sets PEREBOR_CHECK.
build_verified() {
    get_lean
    run_lake build --quiet </dev/null >&2 || die "the verified checker did not build"
    [[ -z ${PEREBOR_CHECK:-} ]] || return 0
    have cargo || die "Rust is missing: install it with rustup, or name a perebor-check in PEREBOR_CHECK"
    (cd "$root" && cargo build --quiet --release --locked --target-dir target -p perebor-check) \
        </dev/null >&2 || die "perebor-check did not build"
    PEREBOR_CHECK=$root/target/release/perebor-check
}
