# shellcheck shell=bash
# What the tests of packaging share. It is sourced, with the build folder and the version as
# arguments, and leaves the test in a temporary folder that is also its home.
set -euo pipefail

build=$1
version=$2
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
server=

clean_up() {
  [[ -z $server ]] || kill "$server"
  rm -rf "$scratch"
}
trap clean_up EXIT
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR
set -E
unset "${!VESSELD_@}" "${!XDG_@}" DESTDIR ZDOTDIR
export HOME=$scratch TMPDIR=$scratch LC_ALL=C.UTF-8
cd "$scratch"

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Skips the test on a machine that lacks one of these programs.
needs() {
  local program
  for program; do
    if ! command -v "$program" >/dev/null; then
      echo "Skipped: there is no $program"
      exit 77
    fi
  done
}

# usage: expect_in TEXT PART
expect_in() {
  [[ $1 == *"$2"* ]] || fail "\"$2\" is not in: ${1:0:2000}"
}

# usage: expect_same GOT WANTED
expect_same() {
  diff <(echo "$1") <(echo "$2") >&2 || fail "< was got, and > was wanted"
}

# The list of installed files is put back, since its owner may uninstall by it.
keeping_manifest() {
  local manifest=$build/install_manifest.txt
  [[ ! -e $manifest ]] || mv "$manifest" "$scratch/their-manifest"
  "$@" >"$scratch/log" 2>&1 || echo "FAILED: $*" >>"$scratch/log"
  [[ ! -e $manifest ]] || mv "$manifest" "$scratch/manifest"
  [[ ! -e $scratch/their-manifest ]] || mv "$scratch/their-manifest" "$manifest"
  ! grep -q '^FAILED' "$scratch/log" || fail "$(cat "$scratch/log")"
}

install_to() {
  keeping_manifest cmake --install "$build" --prefix "$1"
}

files_in() {
  (cd "$1" && find . ! -type d -printf '%P\n' | sort)
}

has_web_map() {
  [[ -e $build/web/site/app.js ]]
}

# What every installation holds, and the arguments too.
expected_files() {
  {
    printf '%s\n' "$@" bin/vesseld lib/sysusers.d/vesseld.conf share/vesseld/environment \
      lib/systemd/system/vesseld{,-worker,-nightly}.service \
      {lib/systemd/system,share/systemd/user}/vesseld-nightly.timer \
      share/systemd/user/vesseld-nightly.service share/doc/vesseld/README.md \
      share/bash-completion/completions/vesseld share/fish/vendor_completions.d/vesseld.fish
    (cd "$root" && find docs examples -type f -printf 'share/doc/vesseld/%p\n' &&
      find schema/json schema/openapi.json -type f -printf 'share/vesseld/%p\n')
  } | sort
}

# Runs a command that serves, and sets `url` once it is ready.
start_server() {
  local ready
  exec {announcements}< <(exec "$@" 2>"$scratch/server.log")
  server=$!
  read -r ready <&"$announcements" || fail "it did not start: $(cat "$scratch/server.log")"
  url=${ready#listening on }
  expect_in "$url" http://127.0.0.1:
}

stop_server() {
  kill "$server"
  wait "$server"
  server=
}

fetch() {
  curl --silent --show-error --fail --noproxy '*' "$url$1"
}

# Uses the installation under a prefix as a newcomer would.
do_the_main_job() {
  local vesseld=$1/bin/vesseld
  expect_same "$("$vesseld" --version)" "vesseld $version"
  "$vesseld" new career
  "$vesseld" launch career "$1/share/doc/vesseld/examples/tug.json" --orbit Kerbin:100km --id tug
  "$vesseld" advance career --by 6h
  expect_in "$("$vesseld" status career --json)" '"time":21600,'
  expect_in "$("$vesseld" report career --format html)" '<html'

  cp "$root/tests/data/cli/persistent.sfs" .
  "$vesseld" advance persistent.sfs --by 1000
  # The file stood at 1000 s.
  expect_same "$(awk '$1 == "UT" { print $3 + 0; exit }' persistent.sfs)" 2000

  start_server "$vesseld" serve --demo --listen 127.0.0.1:0
  expect_in "$(fetch /v1/saves/career/vessels/tug/state)" '"situation":"orbiting"'
  expect_in "$(fetch /v1/saves/demo/vessels)" '"id":"station"'
  expect_in "$(fetch /)" '<html'
  if has_web_map; then
    fetch /assets/app.js | cmp - "$build/web/site/app.js"
  fi
  stop_server
}

# The commands, and then one command's flags, as --help lists them.
commands_in_help() {
  "$build/vesseld" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p'
}

flags_in_help() {
  "$build/vesseld" "$1" --help | sed -n 's/^  \(--[a-z-]*\).*/\1/p'
}
