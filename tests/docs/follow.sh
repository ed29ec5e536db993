#!/usr/bin/env bash
# Runs the file `commands` in a furnished home, and ends at the first that fails, naming its line.
# Unlike set -e, this also sees a failure to the left of &&.
# usage: follow.sh NAME
set -o pipefail -o functrace
readonly page_name=$1
PATH=$HOME/bin

# shellcheck disable=SC2317 # The trap calls it.
check_last_command() {
  if (($1 != 0)); then
    echo "$page_name:$last_line: exited with $1" >&2
    exit 1
  fi
  last_line=$2
}

trap 'check_last_command $? $LINENO' DEBUG
# shellcheck disable=SC1091 # The test writes it.
source "$HOME/commands"
exit 0
