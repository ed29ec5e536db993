#!/usr/bin/env bash
# Installs what is missing, builds vesseld, and serves the demo save.
# usage: tools/run.sh [OPTION of `vesseld serve`...]
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

install_missing "${build_packages[@]}"
install_npm || say "Going on without npm, and so without the web map"
# No test is built here, but CMake remembers the option, so it is off only where it has to be.
tests=OFF
if cc -E - <<<'#include <cmocka.h>' &>/dev/null; then
  tests=ON
fi
configure build -DVESSELD_TESTS=$tests
build build vesseld vesseld-bench
exec "$root/build/vesseld" serve --demo "$@"
