#!/usr/bin/env bash
# cmake --install, to a prefix and under DESTDIR.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "$0")/support.sh"

licences=(share/doc/vesseld/LICENSE)
! has_web_map || licences+=(share/doc/vesseld/LICENSE.web)
wanted=$(expected_files "${licences[@]}" share/man/man1/vesseld.1 \
  share/zsh/site-functions/_vesseld)

prefix="$scratch/my 100% prefix"
install_to "$prefix"
expect_same "$(files_in "$prefix")" "$wanted"
expect_same "$(sort manifest)" "$prefix/${wanted//$'\n'/$'\n'$prefix/}"
expect_in "$(cat "$prefix/lib/systemd/system/vesseld.service")" \
  "ExecStart=\"$scratch/my 100%% prefix/bin/vesseld\" serve"
do_the_main_job "$prefix"

DESTDIR=$scratch/stage install_to "$scratch/final"
[[ ! -e final ]] || fail "something was installed outside DESTDIR"
expect_same "$(files_in "stage$scratch/final")" "$wanted"
expect_in "$(cat "stage$scratch/final/lib/systemd/system/vesseld.service")" \
  "ExecStart=$scratch/final/bin/vesseld serve"
