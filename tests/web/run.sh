#!/usr/bin/env bash
# Compiles one of these files and runs it. It starts in a folder of the build, beside the packages.
# usage: run.sh tests/web/NAME.ts [OPTION of node...]
set -euo pipefail

if [[ ! -x node_modules/.bin/esbuild ]]; then
  echo "npm did not install the packages in $PWD: configure and build again" >&2
  exit 1
fi
program=suites/$(basename "$1" .ts).mjs
node_modules/.bin/esbuild "$1" --outfile="$program" --bundle --platform=node --format=esm \
  --packages=external --preserve-symlinks --sourcemap=inline --log-level=warning
exec node --enable-source-maps "${@:2}" "$program"
