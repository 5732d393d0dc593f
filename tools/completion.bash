# Bash completion for the Sudoku tools. It asks each tool for its options and their values, so it
# has no lists of its own to fall behind.

# Prints each option of tool $1 on a line: "--long -l VALUE", with "." for a part that it lacks.
_sdk_options() {
  local line shape='^  (-[a-zA-Z])?,? +(--[a-z-]+)( ([^ ]+))?'
  while IFS= read -r line; do
    if [[ $line =~ $shape ]]; then
      echo "${BASH_REMATCH[2]} ${BASH_REMATCH[1]:-.} ${BASH_REMATCH[4]:-.}"
    fi
  done < <("$1" --help 2>/dev/null)
}

# Prints the choices for long option $2 of tool $1, with hyphens for their spaces.
_sdk_choices() {
  SDK_CHOICES_OF=${2#--} "$1" --help 2>/dev/null | tr ' ' -
}

# Where COMPREPLY is left empty, bash completes file names unless it is told not to.
_sdk_complete() {
  local tool=${1/#\~/$HOME} word=$2 before=$3 words='' long short value
  # Bash splits --option=value into three words.
  if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi

  while read -r long short value; do
    if [[ $value != . && $before == -* && ($before == "$long" || $before == "$short") ]]; then
      [[ $value != FILE ]] || return 0
      compopt +o default 2>/dev/null
      words=$(_sdk_choices "$tool" "$long")
      break
    elif [[ $word == -* ]]; then
      words+=" $long"
    fi
  done < <(_sdk_options "$tool")
  read -r -d '' -a COMPREPLY < <(compgen -W "$words" -- "$word")
  return 0
}

complete -o default -F _sdk_complete sdk-{canon,check,dig,fmt,gen,hint,hunt,near,print,rate,shuffle,solve}
