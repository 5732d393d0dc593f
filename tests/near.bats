# sdk-near, against a brute force that tries every change and asks the solver about each.

load helpers/common

verdicts() {
  sdk-check --report "$@" || (($? == 1))
}

# The odd boards: with one solution and clues to spare, with several, with none, and with a clash.
setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  sdk-gen 3 --seed 1 -f line | sdk-dig --seed 1 >minimal
  {
    sdk-gen 1 --seed 2 -f line | sdk-dig --clues 28 --seed 2
    head -n 1 minimal | sed 's/[1-9]/./'
    tail -n 1 minimal | plain-near 0 1 | verdicts | awk '$2 == "unsolvable" && !n++ { print $1 }'
    tail -n 1 minimal | sed 's/\([1-9]\)\./\1\1/'
  } >odd
}

# Usage: equals_brute_force FILE N M [--same-cells]. Some board of FILE must have a neighbour.
equals_brute_force() {
  local file=$1 board
  shift
  : >together
  while read -r board; do
    plain-near "$@" <<<"$board" >tried
    sdk-solve --count --limit 2 tried | paste - tried | awk '$1 == "1" { print $2 }' | sort -u >expected
    sdk-near --remove "$1" --add "$2" "${@:3}" <<<"$board" >listed
    sort listed | cmp - expected
    cat listed >>together
  done <"$file"
  [ -s together ]
  sdk-near --remove "$1" --add "$2" "${@:3}" "$file" | cmp - together
}

@test "moves that add no clue or one equal the brute force" {
  cat "$BATS_FILE_TMPDIR"/{minimal,odd} >boards
  [ "$(verdicts boards | cut -f2 | sort -u | xargs)" = "clash multiple unique unsolvable" ]
  equals_brute_force boards 0 1
  equals_brute_force boards 1 0
  equals_brute_force boards 2 0
  equals_brute_force boards 1 1
  if [[ -n ${SDK_TEST_INSTRUMENTED-} ]]; then head -n 1 "$BATS_FILE_TMPDIR/minimal" >boards; fi
  equals_brute_force boards 2 1
}

@test "moves that add two clues equal the brute force" {
  equals_brute_force "$BATS_FILE_TMPDIR/odd" 0 2
  [[ -z ${SDK_TEST_INSTRUMENTED-} ]] || return 0
  sed -n 2p "$BATS_FILE_TMPDIR/odd" >several
  equals_brute_force several 1 2
  # With no 1s and 2s, the board has several solutions, and so few holes that all can be tried.
  sdk-gen 1 --seed 3 -f line | tr 12 .. | sed 's/[3-9]/./' >dense
  equals_brute_force dense 2 2
}

@test "--same-cells equals the brute force, and --remove alone sets its size" {
  cat "$BATS_FILE_TMPDIR"/{minimal,odd} >boards
  equals_brute_force boards 1 1 --same-cells
  equals_brute_force boards 2 2 --same-cells
  sdk-near --same-cells --remove 2 boards | cmp - together
}

@test "the default is {-1+1}, with the same bytes on every kernel and thread count" {
  sdk-gen 50 --seed 4 -f line | sdk-dig --seed 4 >boards
  sdk-near -j 1 --remove 1 --add 1 boards >expected
  [ "$(wc -l <expected)" -gt 2000 ]
  for kernel in $(kernels); do
    SDK_KERNEL=$kernel sdk-near -j 3 boards | cmp - expected
  done
}

@test "a full grid has no {-1+1} neighbour, and 81 ways to lose a clue" {
  sdk-gen 1 --seed 5 -f line >grid
  [ "$(sdk-near --add 0 grid | sort -u | wc -l)" -eq 81 ]
  [ "$(sdk-near --remove 2 grid | sort -u)" = "$(sdk-near --add 0 grid | sort)" ]
  run -0 sdk-near grid
  [ -z "$output" ]
}

@test "an empty board, and the move that changes nothing, give nothing and do not fail" {
  run -0 sdk-near --remove 2 --add 2 <<<"$(printf '%081d' 0)"
  [ -z "$output" ]
  run -0 sdk-near --remove 0 --add 0 "$BATS_FILE_TMPDIR/minimal"
  [ -z "$output" ]
}

@test "a failed record keeps its place, and neighbours come in the layout of the input" {
  head -n 1 "$BATS_FILE_TMPDIR/minimal" >puzzle
  sdk-near puzzle >near
  run -1 sdk-near < <(cat puzzle && echo '#! lost: earlier' && cat puzzle)
  [ "$output" = "$(cat near && echo '#! lost: earlier' && cat near)" ]
  sdk-fmt -f pretty puzzle | sdk-near | cmp - <(sdk-fmt -f pretty near)
}

@test "a move that is too large, or that would change the pattern it keeps, is refused" {
  refuses "--remove must be from 0 to 2, not 3" sdk-near --remove 3 </dev/null
  refuses "--add must be from 0 to 2, not 3" sdk-near --add 3 </dev/null
  refuses "--same-cells adds as many clues as it removes" sdk-near --same-cells --remove 2 --add 1 </dev/null
}
