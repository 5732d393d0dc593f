# sdk-check.

load helpers/common
load helpers/verdicts

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  line "$GRID" "$PUZZLE" "$SIXTEEN" "$DEAD_END" "$CLASH" >mixed
}

@test "boards with one solution pass, and each other one gets its reason" {
  run -1 --separate-stderr sdk-check mixed
  [ "$output" = "$(line "$GRID" "$PUZZLE")" ]
  [ "$stderr" = 'sdk-check: mixed:3: several solutions
sdk-check: mixed:4: no solution
sdk-check: mixed:5: no solution (r1c1 and r1c2 both hold 5)' ]
}

@test "a line is copied whole, unless -f is given" {
  local record
  record="17 $(line "$PUZZLE") ED=1.2"
  run -0 sdk-check <<<"$record"
  [ "$output" = "$record" ]
  run -0 sdk-check -f line <<<"$record"
  [ "$output" = "$(line "$PUZZLE")" ]
}

@test "failed boards of earlier tools and unreadable text leave no line" {
  run -1 --separate-stderr sdk-check < <(echo '#! no solution' && line "$GRID")
  [ "$output" = "$(line "$GRID")" ]
  [ -z "$stderr" ]
  run -2 --separate-stderr sdk-check < <(line "${GRID:1}" "$GRID")
  [ "$output" = "$(line "$GRID")" ]
  [[ $stderr = 'sdk-check: stdin:1: '*80* ]]
}

@test "--solved wants a full, valid grid" {
  run -1 --separate-stderr sdk-check --solved < <(line "$GRID" "$PUZZLE" "${GRID%5}4")
  [ "$output" = "$(line "$GRID")" ]
  [ "$stderr" = 'sdk-check: stdin:2: not solved: 9 cells empty
sdk-check: stdin:3: no solution (r5c9 and r9c9 both hold 4)' ]
}

@test "--solvable lets ambiguous boards through" {
  run -1 --separate-stderr sdk-check --solvable mixed
  [ "$output" = "$(head -n 3 mixed)" ]
}

@test "--minimal names the first clue that can go" {
  run -1 --separate-stderr sdk-check --minimal < <(line "$PUZZLE" "$SIXTEEN")
  [ -z "$output" ]
  [ "$stderr" = 'sdk-check: stdin:1: not minimal: the clue at r1c2 can go
sdk-check: stdin:2: several solutions' ]
}

@test "--distinct keeps the first of each board, across files and layouts" {
  rows "$SIXTEEN" "${GRID%5}0" >again
  run -1 --separate-stderr sdk-check --distinct -f line mixed again
  [ "$output" = "$(cat mixed && line "${GRID%5}0")" ]
  [ "$stderr" = 'sdk-check: again:1: same as board 3' ]
}

@test "--distinct agrees with awk on a long stream, at any thread count" {
  for skip in 0 20000 10000 45000; do sdk-gen 30000 --seed 1 --skip "$skip" -f line; done >grids
  awk '!seen[$0]++' grids >expected
  for jobs in 1 2 5; do
    cmp <(sdk-check -j "$jobs" --distinct grids 2>/dev/null) expected
  done
}

@test "--against accepts a solver's answers" {
  sdk-gen 20000 --seed 2 | sdk-dig 40 --seed 3 >puzzles
  sdk-solve -f line puzzles >answers
  run -0 --separate-stderr sdk-check -j 5 -c --against puzzles answers
  [ "$output" = 20000 ]
  [ -z "$stderr" ]
  run -0 sdk-check -c --against - answers <puzzles
  [ "$output" = 20000 ]
}

@test "--against finds a changed clue and an unfinished board, and stays in step past failed ones" {
  line "$PUZZLE" "$PUZZLE" "$DEAD_END" "$PUZZLE" "$SIXTEEN" >puzzles
  { line "$GRID" | tr 12 21 && line "$PUZZLE" && echo '#! no solution' && line "$GRID" "$GRID"; } >answers
  run -1 --separate-stderr sdk-check --against puzzles answers
  [ "$output" = "$(line "$GRID" "$GRID")" ]
  [ "$stderr" = 'sdk-check: answers:1: r1c6 holds 2, but the puzzle at puzzles:1 has 1 there
sdk-check: answers:2: not solved: 9 cells empty' ]
}

@test "--against looks at the last cell" {
  line "${EMPTY%0}4" >puzzles
  run -1 --separate-stderr sdk-check --against puzzles <<<"$GRID"
  [[ $stderr = *'r9c9 holds 5'* ]]
}

@test "--against wants as many boards as puzzles" {
  line "$PUZZLE" "$PUZZLE" >puzzles
  run -1 --separate-stderr sdk-check --against puzzles <<<"$GRID"
  [ "$stderr" = 'sdk-check: the counts differ: 2 in puzzles, 1 in the input' ]
  run -1 --separate-stderr sdk-check --against puzzles < <(line "$GRID" "$GRID" "$GRID")
  [ "${#lines[@]}" = 2 ]
  [ "${stderr_lines[0]}" = 'sdk-check: stdin:3: puzzles has no puzzle 3' ]
  run -1 sdk-check --against puzzles </dev/null
}

@test "tests combine" {
  run -1 --separate-stderr sdk-check --solvable --distinct mixed mixed
  [ "$output" = "$(head -n 3 mixed)" ]
}

@test "-v copies the failures in silence, and fails if there are none" {
  run -0 --separate-stderr sdk-check -v mixed
  [ "$output" = "$(tail -n 3 mixed)" ]
  [ -z "$stderr" ]
  run -1 sdk-check -v <<<"$GRID"
  [ -z "$output" ]
}

@test "-q gives only the status, and -c only the number" {
  run -1 sdk-check -q mixed
  [ -z "$output" ]
  run -0 sdk-check -q <<<"$GRID"
  [ -z "$output" ]
  run -1 sdk-check -c mixed
  [ "$output" = 2 ]
  run -0 sdk-check -cv mixed
  [ "$output" = 3 ]
  run -0 sdk-check -c </dev/null
  [ "$output" = 0 ]
}

@test "--report gives every board its verdict and clue count" {
  run -1 --separate-stderr sdk-check --report mixed
  [ "$(cut -f 1 <<<"$output")" = "$(cat mixed)" ]
  [ "$(cut -f 2,3 <<<"$output" | xargs)" = 'solved 81 unique 72 multiple 63 unsolvable 9 clash 70' ]
  [ -z "$stderr" ]
}

@test "options that make no sense are refused" {
  for options in '--report -c' '--against -' '--against missing'; do
    # shellcheck disable=SC2086 # several words
    run -2 --separate-stderr sdk-check $options <mixed
    [ -z "$output" ]
    [[ $stderr = 'sdk-check: '* ]]
  done
}
