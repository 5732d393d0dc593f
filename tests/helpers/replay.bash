#!/usr/bin/env bash
# Replays the examples of a document, which comes on stdin, in one shell and in this folder.
#
# An example lies between the lines ```console and ```, and starts with "$ ". Such a line is a
# command; it goes on in the next line if it ends with \ or |. The lines up to the next command are
# what it must print, white space aside. If there are none, its stdout is free and its stderr must
# be empty. Every command must exit 0.
#
# The examples share this shell, so its own names start with an underscore.

_scratch=$(mktemp -d)
trap 'rm -rf "$_scratch"' EXIT
_command='' _shown='' _count=0

_fail() {
  printf '$ %s\n' "$_command"
  cat "$_scratch/got"
  printf '%s\n' "$1"
  exit 1
}

_run_pending() {
  [[ -n $_command ]] || return 0
  if [[ -n $_shown ]]; then
    eval "$_command" </dev/null >"$_scratch/got" 2>&1
  else
    eval "$_command" </dev/null 2>"$_scratch/got" >"$_scratch/free"
  fi || _fail "exited with $?"
  printf %s "$_shown" | diff -bB - "$_scratch/got" >"$_scratch/diff" ||
    _fail "is not what the document shows:"$'\n'"$(cat "$_scratch/diff")"
  _command='' _shown='' _count=$((_count + 1))
}

_document=()
while IFS= read -r _line; do _document+=("$_line"); done

_inside=false
for _line in "${_document[@]}"; do
  if [[ $_line == '```console' ]]; then
    _inside=true
  elif [[ $_line == '```' ]]; then
    _run_pending
    _inside=false
  elif ! $_inside; then
    continue
  elif [[ $_command == *[\\\|] ]]; then
    _command+=$'\n'$_line
  elif [[ $_line == '$ '* ]]; then
    _run_pending
    _command=${_line#'$ '}
  elif [[ -n $_command ]]; then
    _shown+=$_line$'\n'
  fi
done

((_count > 0)) || {
  echo "no examples found"
  exit 1
}
