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

has_apt() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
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

as_root() {
  if (($(id -u) == 0)); then
    "$@"
  else
    sudo "$@"
  fi
}

# Installs whichever of the packages are missing. Without apt it lists them, and CMake then names
# any that it cannot find.
install_missing() {
  if ! has_apt; then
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

  if (($(id -u) != 0)) && ! command -v sudo >/dev/null; then
    say "There is no sudo here. As root, run: apt-get update && apt-get install ${missing[*]}"
    return 1
  fi
  local apt=(as_root env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  say "Installing ${missing[*]}"
  local install=("${apt[@]}" install --yes --no-install-recommends "${missing[@]}")
  if ! "${install[@]}" >&2; then
    say "The package lists are missing or out of date: updating them"
    "${apt[@]}" update >&2 || say "Some lists could not be updated"
    "${install[@]}" >&2
  fi
}

# The tests need only the server's programs. Debian's package would also make a cluster and start
# it, so it is told not to for as long as it is being installed.
install_postgresql() {
  local settings=/etc/postgresql-common/createcluster.d/vesseld-tests.conf code=0
  if ! has_apt || is_installed postgresql; then
    install_missing postgresql
    return
  fi
  install_missing postgresql-common
  as_root install -D -m 644 /dev/null "$settings"
  echo 'create_main_cluster = false' | as_root tee "$settings" >/dev/null
  install_missing postgresql || code=$?
  as_root rm "$settings"
  return "$code"
}

# Debian's npm is not installed over one that came another way.
install_npm() {
  command -v npm >/dev/null || install_missing npm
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
