# Completes danwa's verbs, options and choices in bash, and in zsh after bashcompinit. All else is a file's name.
_danwa() {
  local IFS=$'\n'
  COMPREPLY=($(danwa --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
}
complete -o default -F _danwa danwa
