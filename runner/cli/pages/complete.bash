# shellcheck shell=bash
# Bash completion for puzzlebench. Where it has nothing to offer, bash completes file names.
#
# The build adds the array _puzzlebench_words, from the command line's own definitions. Its keys:
#   commands                  their names
#   options COMMAND           its options
#   value COMMAND OPTION      what that takes: a name such as DIR, or choices such as one|many
#   operand COMMAND           the name of its first operand
#   TASK PUZZLE, and so on    the choices for a value of that name; for any puzzle if that is empty
declare -gA _puzzlebench_words

_puzzlebench() {
  local typed=${COMP_WORDS[COMP_CWORD]} command='' value='' puzzle='' operands=0 word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    if [[ $word == -- ]]; then
      return  # What follows is a solver's own command.
    elif [[ -n $value ]]; then
      [[ $word != = ]] || continue  # Bash splits --format=json into three words.
      [[ $value != PUZZLE ]] || puzzle=$word
      if [[ $value == 'OLD NEW' ]]; then value=DIR; else value=''; fi
    elif [[ $word == -* ]]; then
      value=${_puzzlebench_words["value $command $word"]-}
    elif [[ -z $command ]]; then
      command=$word
    elif ((operands++ == 0)); then
      puzzle=${puzzle:-$word}
    fi
  done
  [[ $typed != = ]] || typed=''

  local choices=''
  if [[ -z $value && $typed == -* ]]; then
    choices=${_puzzlebench_words["options $command"]-}
  elif [[ -z $command ]]; then
    choices=${_puzzlebench_words[commands]}
  elif [[ $value == *'|'* ]]; then
    choices=${value//|/ }
  else
    [[ -n $value ]] || ((operands > 0)) || value=${_puzzlebench_words["operand $command"]-}
    choices=${_puzzlebench_words["$value $puzzle"]-${_puzzlebench_words["$value "]-}}
  fi
  mapfile -t COMPREPLY < <(IFS=' ' && compgen -W "$choices" -- "$typed")
}

complete -o bashdefault -o default -F _puzzlebench puzzlebench
