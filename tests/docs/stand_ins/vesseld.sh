#!/bin/sh
# vesseld itself, except that a service takes a free port and is stopped as soon as it listens.
set -eu
if [ "${1-}" != serve ]; then
  exec "$HOME/.real/vesseld" "$@"
fi
output=$(mktemp -d)/output
mkfifo "$output"
"$HOME/.real/vesseld" "$@" --listen 127.0.0.1:0 >"$output" &
exec <"$output"
if read -r _; then
  kill $!
fi
wait $!
