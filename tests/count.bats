# Exact counts: against a plain solver where that can finish, and by rules that they must obey where
# it cannot.

load helpers/common
load helpers/verdicts

# Peter Norvig's board with many solutions.
SPARSE=.....6....59.....82....8....45........3........6..3.54...325..6..................

setup_file() {
  SIZE=400
  [[ -z ${SDK_TEST_INSTRUMENTED-} ]] || SIZE=40
  export SIZE
}

# Writes a board that starts with these cells.
starting() {
  printf '%s%081d\n' "$1" 0 | cut -c 1-81
}

@test "the sum agrees with a plain solver, also on boards that clash or have no solution" {
  {
    reference holes 1 "$SIZE" 0 55
    reference spoilt 2 "$SIZE" 30 55
    reference sparse 3 "$SIZE" 24 34
    line "$SOLVED" "$CLASH" "$DEAD_END" "$SIXTEEN" "$(starting 11)" "$(starting 1000000001)"
  } >boards
  reference count 1000000 <boards >counts
  [ "$(grep -cx 0 counts)" -gt $((SIZE / 2)) ]
  [ "$(grep -c .. counts)" -gt $((SIZE / 10)) ]
  for kernel in $(kernels); do
    SDK_KERNEL=$kernel count-many <boards | cmp - counts
  done
}

@test "--count agrees with the search on boards of many solutions, some lacking several digits" {
  {
    reference holes 4 $((SIZE / 10)) 52 57
    reference holes 5 $((SIZE / 20)) 15 25 | tr 1-4 .
  } >boards
  sdk-solve --all --pairs --limit 0 boards | cut -c 1-81 | uniq -c | awk '{ print $1 }' >counts
  [ "$(awk '$1 > 2000' counts | wc -l)" -gt 0 ]
  for kernel in $(kernels); do
    SDK_KERNEL=$kernel sdk-solve --count boards | cmp - counts
  done
}

@test "isomorphs have the same count, on every kernel" {
  for ((i = 0; i < SIZE / 20; i++)); do echo "$SPARSE"; done | reference shuffle 6 >boards
  for kernel in $(kernels); do
    SDK_KERNEL=$kernel run -0 --separate-stderr sdk-solve --count boards
    [ "$(uniq -c <<<"$output" | xargs)" = "$((SIZE / 20)) 148357268" ]
    [ -z "$stderr" ]
  done
}

@test "the counts with each digit in one cell add up to the whole" {
  reference holes 7 $((SIZE / 40)) 64 68 >boards
  while read -r board; do
    for digit in . 1 2 3 4 5 6 7 8 9; do echo "${board/./$digit}"; done | sdk-solve --count >counts
    whole=$(head -n 1 counts)
    [ "$whole" -gt 2000 ]
    [ $(($(sed 1d counts | paste -s -d + -))) = "$whole" ]
  done <boards
}

@test "the empty board has the known number of grids" {
  run -0 --separate-stderr sdk-solve --count <<<"$EMPTY"
  [ "$output" = 6670903752021072936960 ]
  [ -z "$stderr" ]
}

@test "one clue, one row and one digit's places divide that number by 9, 9! and 46,656" {
  needs_plain_build
  run -0 sdk-solve --count < <(starting 7 && starting 123456789 && line "${SOLVED//[2-9]/0}")
  [ "${lines[*]}" = '741211528002341437440 18383222420692992 142980618827612160' ]
}

@test "a limit is exact, wherever the search or the sum meets it" {
  for limit in 1999 2000 2001 100000 100001 1000000 148357267 148357268; do
    run -0 sdk-solve --count --limit "$limit" < <(line "$SIXTEEN" "$SPARSE" "$DEAD_END")
    [ "${lines[*]}" = "16 $limit+ 0" ]
  done
  for limit in 148357269 1000000000 18446744073709551615 0; do
    run -0 sdk-solve --count --limit "$limit" <<<"$SPARSE"
    [ "$output" = 148357268 ]
  done
  run -0 sdk-solve --count --limit 200000 <<<"$EMPTY"
  [ "$output" = 200000+ ]
}

@test "the largest limit cuts a count that is larger still" {
  needs_plain_build
  run -0 sdk-solve --count --limit 18446744073709551615 <<<"$EMPTY"
  [ "$output" = 18446744073709551615+ ]
}

@test "quick, slow and failed boards keep their order on several threads" {
  for ((i = 0; i < SIZE / 10; i++)); do
    line "$UNIQUE" "$SPARSE" "$SIXTEEN" >>boards
    echo '#! lost' >>boards
    printf '%s\n' 1 148357268 16 '#! lost' >>counts
  done
  run -1 sdk-solve -j 4 --count boards
  [ "$output" = "$(cat counts)" ]
}
