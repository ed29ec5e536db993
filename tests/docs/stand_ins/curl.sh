#!/bin/sh
# curl itself, except that a refusal is a failure, and it connects only to the test's own service.
exec "$HOME/.real/curl" --disable --fail-with-body --silent --show-error --max-time 120 \
  --noproxy '*' --connect-to "::127.0.0.1:$(cat "$HOME/.real/port")" "$@"
