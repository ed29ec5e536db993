# shellcheck shell=bash
# What run.sh, test.sh and .ci/run share: installing packages, and building. It is sourced.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
cores=$(getconf _NPROCESSORS_ONLN)

# Debian's names. Any one of the packages joined by | will do, and the first is the one installed.
# shellcheck disable=SC2034 # The scripts that source this file use it.
build_packages=(
  build-essential cmake libsqlite3-dev libjansson-dev libcivetweb-dev libdouble-conversion-dev
  liberfa-dev nettle-dev libqhull-dev libpq-dev
  'libcurl4-openssl-dev|libcurl4-gnutls-dev|libcurl4-nss-dev'
)

say() {
  echo "==> $*" >&2
}

is_installed() {
  local choices name
  IFS='|' read -ra choices <<<"$1"
  for name in "${choices[@]}"; do
    if [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$name" 2>/dev/null) =~ \
      (^| )installed ]]; then
      return 0
    fi
  done
  return 1
}

# Installs whichever of the packages are missing. Without apt it lists them, and CMake then names
# any that it cannot find.
install_missing() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    say "This system has no apt. It needs its own equivalents of: ${*%%|*}"
    return
  fi
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("${package%%|*}")
  done
  if ((${#missing[@]} == 0)); then
    return
  fi

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  if (($(id -u) != 0)); then
    if ! command -v sudo >/dev/null; then
      say "There is no sudo here. As root, run: apt-get update && apt-get install ${missing[*]}"
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  say "Installing ${missing[*]}"
  local install=("${apt[@]}" install --yes --no-install-recommends "${missing[@]}")
  if ! "${install[@]}" >&2; then
    say "The package lists are missing or out of date: updating them"
    "${apt[@]}" update >&2 || say "Some lists could not be updated"
    "${install[@]}" >&2
  fi
}

# usage: configure FOLDER [CMAKE OPTION...]
# No generator is named, so an existing folder keeps its own.
configure() {
  local folder=$1
  shift
  say "Building in $root/$folder"
  cmake -S "$root" -B "$root/$folder" --log-level=WARNING "$@" >&2
}

# usage: build FOLDER [TARGET...]
build() {
  local folder=$1
  shift
  cmake --build "$root/$folder" --parallel "$cores" ${1:+--target} "$@" >&2
}

# usage: run_tests FOLDER [CTEST OPTION...]
run_tests() {
  local folder=$1
  shift
  (cd "$root/$folder" && ctest --parallel "$cores" --output-on-failure --no-tests=error "$@")
}
