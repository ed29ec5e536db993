#!/usr/bin/env bash
# The man page is sound, and has all that --help has.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "$0")/support.sh"
needs mandoc

install_to prefix
page=prefix/share/man/man1/vesseld.1
mandoc -T lint -W warning "$page"
mandoc -T ascii -O width=200 "$page" | sed 's/.\x08//g' >text

# usage: section HEADING
section() {
  awk -v heading="^   $1( |\$)" '/^ ? ? ?[^ ]/ { inside = $0 ~ heading } inside' text
}

expect_in "$(commands_in_help)" advance
for command in $(commands_in_help); do
  shown=$(section "vesseld $command")
  expect_in "$shown" "For example:"
  if [[ $shown == *"options for a KSP file"* ]]; then
    shown+=$'\n'$(section "Options for a KSP file")
  fi
  shown+=$'\n'$(section "Options of every command")
  expect_same "$(sed -nE 's/^ {7}(--[a-z-]+)($| [A-Z]| +[a-z].*[^.]$).*/\1/p' <<<"$shown")" \
    "$(flags_in_help "$command")"
done

# An example can be pasted.
expect_in "$(cat text)" "echo '{\"observers\": [\"tug\"]}' | vesseld api PATCH /v1/saves/career -"
expect_in "$(tail -1 text)" "vesseld $version"
grep -rohE 'VESSELD_[A-Z_]+' prefix/lib prefix/share/vesseld/environment | while read -r variable; do
  expect_in "$(sed -n '/^ENVIRONMENT/,/^FILES/p' text)" "$variable"
done
