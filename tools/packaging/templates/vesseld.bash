# shellcheck shell=bash
# Completion of vesseld for bash. It runs no program, and does not need bash-completion.

# By "COMMAND -" its flags, by "COMMAND --FLAG" that one's value, and by "COMMAND N" an operand.
declare -gA _vesseld_offers=(
@COMMANDS@
)

# Sets `words` to those up to the cursor. Bash cuts them at = and : too, which this undoes.
_vesseld_read_words() {
  local rest=${COMP_LINE:0:COMP_POINT} piece
  for piece in "${COMP_WORDS[@]:0:COMP_CWORD+1}"; do
    if [[ $rest == [[:space:]]* || ${#words[@]} == 0 ]]; then
      words+=('')
      rest=${rest#"${rest%%[![:space:]]*}"}
    fi
    words[-1]+=${rest:0:${#piece}}
    rest=${rest:${#piece}}
  done
}

# usage: _vesseld_add PREFIX WORD...
_vesseld_add() {
  local word
  for word in "${@:2}"; do
    if [[ $word == "$1"* ]]; then
      COMPREPLY+=("$word")
    fi
  done
}

# usage: _vesseld_add_saves PREFIX DATA
_vesseld_add_saves() {
  local folder=${2:-${VESSELD_DATA:-${XDG_DATA_HOME:-$HOME/.local/share}/vesseld}} path
  for path in "${folder/#\~/$HOME}"/*.db; do
    if [[ -f $path ]]; then
      path=${path##*/}
      _vesseld_add "$1" "${path%.db}"
    fi
  done
}

# usage: _vesseld_offer PREFIX DATA KIND [WORD...]
_vesseld_offer() {
  local prefix=$1 data=$2 kind=$3 earlier=${1%"${1##*,}"}
  shift 3
  case $kind in
  words | files) _vesseld_add "$prefix" "$@" ;;
  list) _vesseld_add "$prefix" "${@/#/$earlier}" ;;
  saves) _vesseld_add_saves "$prefix" "$data" ;;
  esac
  # If nothing was added, bash itself completes a path.
  case $kind in
  files | saves) compopt -o default ;;
  folders) compopt -o dirnames ;;
  esac
}

_vesseld() {
  local words=() offer=() word flag='' data='' operand=1
  COMPREPLY=()
  _vesseld_read_words
  local command=${words[1]-} current=${words[-1]}

  for word in "${words[@]:2:${#words[@]} > 3 ? ${#words[@]} - 3 : 0}"; do
    if [[ $flag ]]; then
      [[ $flag == --data ]] && data=$word
      flag=''
    elif [[ $word == --data=* ]]; then
      data=${word#*=}
    elif [[ $word != -?* ]]; then
      operand=$((operand + 1))
    elif [[ ${_vesseld_offers["$command $word"]-} ]]; then
      flag=$word
    fi
  done

  local key="$command $operand"
  if ((${#words[@]} == 2)); then
    _vesseld_add "$current" help --help --version
    key='help 1'
  elif [[ $flag ]]; then
    key="$command $flag"
  elif [[ $current == --*=* ]]; then
    key="$command ${current%%=*}"
    current=${current#*=}
  elif [[ $current == -* || -z ${_vesseld_offers[$key]-} ]]; then
    key="$command -"
  fi
  read -ra offer <<<"${_vesseld_offers[$key]-words}"
  _vesseld_offer "$current" "$data" "${offer[@]}"
}

complete -F _vesseld vesseld
