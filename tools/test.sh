#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs every test.
# usage: tools/test.sh [OPTION of ctest...]
# With VESSELD_WERROR=ON, warnings are errors.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$(readlink -f "$0")")/common.sh"

install_missing "${build_packages[@]}" libcmocka-dev libxml2-utils curl locales tzdata
install_missing file mandoc zsh fish # For the tests of packaging.
install_missing chromium
install_npm
install_postgresql
configure build -DVESSELD_TESTS=ON -DVESSELD_WERROR="${VESSELD_WERROR:-OFF}"
build build
run_tests build "$@"
