# shellcheck shell=bash
# What the scripts share. Source it; do not run it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." >/dev/null && pwd -P)

say() { printf 'perebor: %s\n' "$*" >&2; }

die() {
    say "$@"
    exit 1
}

have() { command -v "$1" >/dev/null; }

# The installer of Rust does not change the PATH of a shell that is already open.
have cargo || PATH=${CARGO_HOME:-${HOME:-}/.cargo}/bin:$PATH

wants_mpi() { [[ ${PEREBOR_MPI:-1} != 0 ]]; }

# The quoted value of a key in the workspace's Cargo.toml.
workspace_value() { sed -n "s/^$1 = \"\(.*\)\"$/\1/p" "$root/Cargo.toml"; }

# Runs cargo for a CPU level that any machine of this architecture in use today has.
portable_cargo() {
    local cpu=generic
    if [[ $(uname -m) == x86_64 ]]; then cpu=x86-64-v2; fi
    env -u CARGO_ENCODED_RUSTFLAGS RUSTFLAGS="-C target-cpu=$cpu" cargo "$@"
}

cache_folder() { echo "${XDG_CACHE_HOME:-${HOME:?set HOME or XDG_CACHE_HOME}/.cache}/perebor"; }

# Installs a package of conda-forge, unless it is there. An environment cannot be moved, so it is
# made in place and a stamp marks it complete.
from_conda() {
    local name=$1 version=$2 package=$3 prefix=$4 conda
    [[ ! -e $prefix/complete ]] || return 0
    for conda in micromamba mamba conda; do
        have "$conda" || continue
        say "installing $name $version from conda-forge into $prefix with $conda"
        rm -rf "$prefix"
        if "$conda" create --yes --quiet --prefix "$prefix" --override-channels \
            --channel conda-forge "$package"; then
            touch "$prefix/complete"
            return
        fi
        say "$conda could not install $name"
    done
    return 1
}

# Installs Debian or Ubuntu packages, or stops and names them.
install_packages() {
    say "installing with apt-get: $*"
    apt_get install --no-install-recommends "$@" || die "could not install: $*"
}

# A stale list that cannot be refreshed may still do, so a failure is left for the installation.
refresh_packages() { apt_get update || true; }

can_install_packages() { have apt-get && { ((EUID == 0)) || may_use_sudo; }; }

# sudo reports a user without rights to the administrators, so only those who have them are asked
# for a password.
may_use_sudo() {
    have sudo || return 1
    sudo -n true 2>/dev/null ||
        { [[ -t 2 ]] && id -Gn | grep -qE '(^| )(sudo|admin|wheel)( |$)'; }
}

apt_get() {
    local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300)
    if ((EUID != 0)); then command=(sudo "${command[@]}"); fi
    "${command[@]}" "$@" >&2
}
