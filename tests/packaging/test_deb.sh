#!/usr/bin/env bash
# The Debian package, which is unpacked and never installed.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "$0")/support.sh"
needs dpkg-deb dpkg-shlibdeps file

umask 077
keeping_manifest cpack --config "$build/CPackConfig.cmake" -B packed
deb=packed/vesseld_${version}_$(dpkg --print-architecture).deb
dpkg-deb --raw-extract "$deb" tree

expect_same "$(ls tree)" $'DEBIAN\nusr'
expect_same "$(files_in tree/DEBIAN)" $'control\nmd5sums\npostinst\npostrm\nprerm'
expect_same "$(files_in tree/usr)" "$(expected_files share/doc/vesseld/{changelog.gz,copyright} \
  share/man/man1/vesseld.1.gz share/zsh/vendor-completions/_vesseld)"
expect_same "$(dpkg-deb --contents "$deb" | cut -d' ' -f1,2 | sort -u)" \
  $'-rw-r--r-- root/root\n-rwxr-xr-x root/root\ndrwxr-xr-x root/root'
for library in libc6 libsqlite3 libjansson libcivetweb libcurl; do
  expect_in "$(dpkg-deb --field "$deb" Depends)" "$library"
done
copyright=$(cat tree/usr/share/doc/vesseld/copyright)
expect_in "$copyright" "$(cat "$root/LICENSE")"
if has_web_map; then
  for library in preact three uplot; do
    expect_in "$copyright" "$(cat "$build/web/node_modules/$library/LICENSE")"
  done
fi
expect_in "$(file tree/usr/bin/vesseld)" ', stripped'
expect_in "$(cat tree/usr/lib/systemd/system/vesseld.service)" 'ExecStart=/usr/bin/vesseld serve'
if grep -rlF -e "$root/" -e "$build/" -e "$scratch" tree; then
  fail "those files name a folder of the build"
fi

do_the_main_job "$scratch/tree/usr"
