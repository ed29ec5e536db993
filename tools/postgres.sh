#!/usr/bin/env bash
# Scratch PostgreSQL servers for the tests and the benchmark. Each has a folder of its own under
# /tmp, and a port of 127.0.0.1 that is written in the file `port` there. LINK is a symbolic link to
# that folder. The exit code is 69 if PostgreSQL is not installed.
# usage: postgres.sh make LINK [SETTING...]   Starts one, which goes when the caller ends.
#        postgres.sh stop LINK fast|immediate
#        postgres.sh resume LINK
#        postgres.sh remove LINK
set -euo pipefail
unset "${!PG@}"
export LC_ALL=C
script=$(readlink -f "$0")

# They are below the ports that the kernel hands out, so a stopped server's stays free.
readonly first_port=20000 port_count=10000 most_attempts=20
readonly unavailable=69

find_programs() {
  local choice
  for choice in "$(pg_config --bindir 2>/dev/null)" \
    $(printf '%s\n' /usr/lib/postgresql/*/bin | sort --version-sort --reverse); do
    if [[ -x $choice/initdb && -x $choice/pg_ctl ]]; then
      echo "$choice"
      return
    fi
  done
  echo "PostgreSQL's server is missing: install postgresql, or run tools/test.sh" >&2
  return "$unavailable"
}

# The server refuses to run as root.
run() {
  local words=("$programs/$1" --pgdata "$folder/data" "${@:2}")
  if ((EUID == 0)); then
    words=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups "${words[@]}")
  fi
  (cd / && "${words[@]}" </dev/null >>"$folder/setup.log" 2>&1)
}

give_up() {
  tail --lines 20 "$folder"/*.log >&2
  exit 1
}

start() {
  run pg_ctl start --wait --timeout 120 --log "$folder/server.log" -o "-p $(<"$folder/port")"
}

# Text sorts as in English, so a statement that forgets to sort by bytes shows. Version 14 cannot.
initialise() {
  local options=(--username postgres --auth trust --encoding UTF8 --locale C --no-sync)
  run initdb "${options[@]}" --locale-provider icu --icu-locale en-US ||
    run initdb "${options[@]}" || give_up
  printf '%s\n' "listen_addresses = '127.0.0.1'" "unix_socket_directories = ''" \
    'max_connections = 400' 'shared_buffers = 32MB' 'dynamic_shared_memory_type = mmap' "$@" \
    >>"$folder/data/postgresql.conf"
}

make_server() {
  folder=$(mktemp --directory /tmp/vesseld-postgres-XXXXXX)
  # In a session of its own, and nobody's child, it outlives whatever kills the caller.
  setsid --fork "$script" watch "$folder" "$PPID" </dev/null &>/dev/null
  ((EUID != 0)) || chown nobody "$folder"
  ln --symbolic --force --no-dereference "$folder" "$link"
  initialise "$@"
  local attempt
  for ((attempt = 0; attempt < most_attempts; attempt++)); do
    echo $((first_port + RANDOM % port_count)) >"$folder/port"
    if start; then
      return
    fi
  done
  give_up
}

remove() {
  run pg_ctl stop --mode immediate || true
  rm -rf "$folder"
}

watch() {
  cd /
  while [[ -d $folder ]] && kill -0 "$1"; do
    sleep 0.5
  done
  remove
}

programs=$(find_programs)
verb=$1 link=$2
shift 2
if [[ $verb == make ]]; then
  make_server "$@"
  exit
fi
folder=$(readlink -f "$link")
if [[ ${folder##*/} != vesseld-postgres-?????? ]]; then
  echo "$link is not a scratch server" >&2
  exit 1
fi
case $verb in
stop) run pg_ctl stop --mode "$1" || give_up ;;
resume) start || give_up ;;
remove) remove && rm -f "$link" ;;
watch) watch "$1" ;;
*) exit 2 ;;
esac
