#!/usr/bin/env bash
# The systemd units: their commands work, and systemd accepts them.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "$0")/support.sh"

install_to prefix
system=prefix/lib/systemd/system
user=prefix/share/systemd/user

# Sets `words` to a unit's command, with its variable cut at spaces as systemd would.
read_command() {
  local variable
  read -ra words < <(sed -n 's/^ExecStart=//p' "$1")
  variable=${words[-1]#$}
  expect_in "$(cat prefix/share/vesseld/environment)" "#$variable="
  read -ra words <<<"${words[*]:0:${#words[@]}-1} ${!variable-}"
}

expect_clock_moved() {
  [[ $(prefix/bin/vesseld status "$1" --json) != *'"time":0,'* ]] || fail "$1 stood still"
}

for save in alone served; do
  prefix/bin/vesseld new $save
done
prefix/bin/vesseld clock alone --start
read_command $user/vesseld-nightly.service
"${words[@]}"
expect_clock_moved alone

VESSELD_SERVE_OPTIONS='--listen 127.0.0.1:0' read_command $system/vesseld.service
start_server "${words[@]}"
prefix/bin/vesseld clock served --start
read_command $system/vesseld-nightly.service
"${words[@]}"
expect_clock_moved served
stop_server

# Without PostgreSQL a worker ends with the status that is not restarted.
read_command $system/vesseld-worker.service
code=0
"${words[@]}" 2>refusal || code=$?
expect_in "$(cat refusal)" 'a worker needs --data postgres://'
expect_in "$(cat $system/vesseld-worker.service)" "RestartPreventExitStatus=$code"

for unit in "$system"/*.service; do
  expect_in "$(cat "$unit")" $'\nUser=vesseld\n'
done
[[ $(cat $user/*) != *User=* ]] || fail "a user's own unit cannot change its user"

needs systemd-analyze
expect_same "$(systemd-analyze verify --man=no "$system"/* 2>&1)" ''
expect_same "$(XDG_RUNTIME_DIR=$scratch systemd-analyze verify --user --man=no "$user"/* 2>&1)" ''
