#compdef vesseld
# Completion of vesseld for zsh.

# usage: _vesseld_offer KIND [WORD...]
_vesseld_offer() {
  local kind=$1 folder
  shift
  case $kind in
    words) compadd -- "$@" ;;
    list) compset -P '*,'; compadd -q -S , -- "$@" ;;
    files) compadd -- "$@" || _files ;;
    folders) _files -/ ;;
    saves)
      folder=${(Q)opt_args[--data]:-${VESSELD_DATA:-${XDG_DATA_HOME:-$HOME/.local/share}/vesseld}}
      compadd -- ${folder/#\~/$HOME}/*.db(N-.:t:r) || _files
      ;;
  esac
}

local -a commands arguments
local -A opt_args
@COMMANDS@

if ((CURRENT == 2)) && [[ $PREFIX == -* ]]; then
  compadd -- --help --version
elif ((CURRENT == 2)) || [[ $CURRENT == 3 && $words[2] == help ]]; then
  _describe command commands
elif (($#arguments)); then
  shift words
  ((CURRENT--))
  _arguments -S : $arguments
fi
