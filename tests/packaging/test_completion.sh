#!/usr/bin/env bash
# Presses Tab in each shell.
# shellcheck source=tests/packaging/support.sh
source "$(dirname "$0")/support.sh"
needs zsh fish script

install_to prefix
share=$scratch/prefix/share
"$build/vesseld" new career
"$build/vesseld" new other --data elsewhere
touch persistent.sfs 'my tug.json' elsewise.txt

# What is typed before Tab, and the words that the program must then be given.
cases=(
  'adv' 'advance'
  '--ver' '--version'
  'help traj' 'help trajectory'
  'advance career --catch' 'advance career --catch-up'
  'advance career --gamed' 'advance career --gamedata'
  'new x --gamed' 'new x --gamed'
  'status ca' 'status career'
  'status per' 'status persistent.sfs'
  'status --data elsewhere ot' 'status --data elsewhere other'
  'status --data=elsewhere ot' 'status --data=elsewhere other'
  'advance --dry-run --by 6h ca' 'advance --dry-run --by 6h career'
  'advance career --by ca' 'advance career --by ca'
  'launch --orbit Kerbin:100km career my' 'launch --orbit Kerbin:100km career my tug.json'
  'report career --format ht' 'report career --format html'
  'report career --format=ht' 'report career --format=html'
  'new x --system ker' 'new x --system kerbol'
  'serve --log-level deb' 'serve --log-level debug'
  'serve --data elsew' 'serve --data elsewhere'
  'advance career --stop-on impact,soi' 'advance career --stop-on impact,soi_change'
  'api PAT' 'api PATCH'
)

# In each shell, a function stands in for the program and notes its words.
keys() {
  local i
  echo "$1; vesseld() { echo \"\$*\" >>given; }"
  for ((i = 0; i < ${#cases[@]}; i += 2)); do
    printf 'vesseld %s\t\n' "${cases[i]}"
  done
  echo exit
}

# A shell may end a word with what comes next in a folder, a list or a flag.
check_given() {
  local i wanted=()
  for ((i = 1; i < ${#cases[@]}; i += 2)); do
    wanted+=("${cases[i]}")
  done
  echo "Checking $1"
  expect_same "$(sed 's|[/,=]$||' given)" "$(printf '%s\n' "${wanted[@]}")"
  rm given
}

keys "source '$share/bash-completion/completions/vesseld'" >typed
TERM=dumb INPUTRC=/dev/null setsid --wait bash --norc -i <typed >/dev/null 2>&1
check_given bash

# zsh needs a terminal, and discards no input that is typed ahead.
keys "fpath=('$share/zsh/site-functions' \$fpath); autoload compinit; compinit -u -D" >typed
TERM=vt100 SHELL=/bin/sh script --quiet --command 'zsh -f -i' /dev/null <typed >/dev/null
check_given zsh

# fish tells its candidates when asked, and there must be just one with the typed start.
cat >tab.fish <<'END'
source $argv[1]
for index in (seq 2 2 (count $argv))
    set line $argv[$index]
    set word (string split ' ' -- $line)[-1]
    set found (complete -C "vesseld $line" | cut -f1 | string match -- "$word*")
    test (count $found) = 1; or set found $word
    string replace -r -- '[^ ]*$' $found $line
end
END
fish --no-config tab.fish "$share/fish/vendor_completions.d/vesseld.fish" "${cases[@]}" >given
check_given fish

# All of --help is offered, and every choice that is offered is one that the program takes.
# shellcheck source=/dev/null
source "$share/bash-completion/completions/vesseld"
offered() {
  COMP_WORDS=(vesseld "$@") COMP_CWORD=$# COMP_LINE="vesseld $*"
  COMP_POINT=${#COMP_LINE}
  _vesseld
  printf '%s\n' "${COMPREPLY[@]}"
}
expect_same "$(offered help '')" "$(commands_in_help)"
for command in $(commands_in_help); do
  expect_same "$(offered "$command" --)" "$(flags_in_help "$command")"
done
expect_same "$(offered serve --simd '')" $'scalar\nsse2\navx2'
expect_same "$(offered serve --log-level '')" $'off\nerror\nwarn\ninfo\ndebug'
expect_same "$(offered advance --resources '')" $'report\nwrite'
expect_same "$(offered trajectory --frame '')" $'inertial\nfixed'
expect_same "$(offered report --format '')" $'text\njson\nhtml'
expect_same "$(offered trajectory --format '')" $'json\ncsv\noem\nczml\nsvg'
expect_same "$(offered trajectory --fields '')" $'utc\nsurface\nsunlight\nmass\nresources'
"$build/vesseld" launch career "$root/examples/tug.json" --orbit Kerbin:100km --id tug
for format in $(offered trajectory --format ''); do
  "$build/vesseld" trajectory career tug --format "$format" >/dev/null
done
"$build/vesseld" advance career --by 1 --stop-on "$(offered events --type '' | paste -sd,)"
