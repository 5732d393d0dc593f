# sdk-solve, as a user sees it. search.bats and count.bats check its answers in bulk.

load helpers/common
load helpers/verdicts

# $1 writes boards, $2 is a broken one, and $3 what is said of it.
solves_around() {
  "$1" "$PUZZLE" "$2" "$PUZZLE" >in.txt
  run -2 --separate-stderr sdk-solve -f line in.txt
  [ "${#lines[@]}" = 3 ]
  [ "${lines[0]}" = "$(line "$GRID")" ]
  [[ ${lines[1]} = '#! '* ]]
  [ "${lines[2]}" = "$(line "$GRID")" ]
  [[ $stderr = "sdk-solve: in.txt:"$3 ]]
}

groups() {
  printf '%s\n' "$@"
}

@test "the README's pipeline gives back the grids, from puzzles of exactly 30 holes" {
  run -0 --separate-stderr bash -c 'set -o pipefail
    sdk-gen 1000 | tee grids | sdk-dig 30 | tee puzzles | sdk-solve | sdk-check >solved'
  [ -z "$stderr" ]
  cmp solved grids
  [ "$(sdk-fmt -f line puzzles | tr -cd '.\n' | awk '{ print length }' | uniq -c | xargs)" = '1000 30' ]
}

@test "a board is answered in its own layout" {
  run -0 --separate-stderr sdk-solve <<<"$PUZZLE"
  [ "$output" = "$(line "$GRID")" ]
  [ -z "$stderr" ]
  run -0 --separate-stderr sdk-solve <<<"${PUZZLE// /$'\n'}"$'\n_'
  [ "$output" = "${GRID// /$'\n'}"$'\n_' ]
  for layout in grid compact line pretty; do
    sdk-fmt -f "$layout" <<<"$PUZZLE" | sdk-solve | cmp - <(sdk-fmt -f "$layout" <<<"$GRID")
  done
}

@test "a clash is named by its cells, in rows or in groups" {
  for text in "$CLASH" "$(rows "$CLASH")"; do
    run -1 --separate-stderr sdk-solve <<<"$text"
    [ "$output" = "#! no solution (r1c1 and r1c2 both hold 5): $(line "$CLASH")" ]
    [ "$stderr" = 'sdk-solve: stdin:1: no solution (r1c1 and r1c2 both hold 5)' ]
  done
}

@test "clashes in a column, in a box and in a full grid are found" {
  local zeros=${EMPTY// /}
  run -1 --separate-stderr sdk-solve <<END
7${zeros:1:71}7${zeros:73}
${zeros:0:60}9${zeros:61:19}9
${GRID%5}4
END
  [ "${stderr_lines[0]}" = 'sdk-solve: stdin:1: no solution (r1c1 and r9c1 both hold 7)' ]
  [ "${stderr_lines[1]}" = 'sdk-solve: stdin:2: no solution (r7c7 and r9c9 both hold 9)' ]
  [ "${stderr_lines[2]}" = 'sdk-solve: stdin:3: no solution (r5c9 and r9c9 both hold 4)' ]
}

@test "a board without a solution keeps its place, down the whole pipe" {
  line "$PUZZLE" "$DEAD_END" "$PUZZLE" >in.txt
  run -1 --separate-stderr sdk-solve in.txt
  local expected
  expected=$(line "$GRID" && echo "#! no solution: $(line "$DEAD_END")" && line "$GRID")
  [ "$output" = "$expected" ]
  [ "$stderr" = 'sdk-solve: in.txt:2: no solution' ]
  run -1 --separate-stderr sdk-solve <<<"$expected"
  [ "$output" = "$expected" ]
  [ -z "$stderr" ]
}

@test "a missing row, a tenth row or a letter is reported, and the boards around it are solved" {
  solves_around rows "${CLASH% *}" '11: *8 rows*'
  solves_around rows "$CLASH 123456789" '11: *10 rows*'
  solves_around rows "${CLASH/879256031/87b256031}" "13: *'b'*"
  solves_around groups "${CLASH% *}" '2: *72 cells*'
  solves_around groups "$CLASH 123456789" '2: *90 cells*'
  solves_around groups "${CLASH/879256031/87b256031}" "2: *'b'*"
}

@test "ambiguous boards are solved, with one remark at the end" {
  line "$PUZZLE" "$SIXTEEN" "$EMPTY" >in.txt
  run -0 --separate-stderr sdk-solve --pairs in.txt
  [ "$(reference solves <<<"$output" | xargs)" = '1 1 1' ]
  [ "$stderr" = 'sdk-solve: in.txt:2: 2 boards have several solutions; this is the first' ]
}

@test "--count gives a number a board, and 0 is no failure" {
  run -0 --separate-stderr sdk-solve --count < <(line "$PUZZLE" "$CLASH" "$SIXTEEN" "$DEAD_END")
  [ "${lines[*]}" = '1 0 16 0' ]
  [ -z "$stderr" ]
}

@test "a count that reaches --limit gets a plus, and 0 lifts the limit" {
  for case in '1 1+ 1+' '2 1 2+' '16 1 16+' '17 1 16' '0 1 16'; do
    run -0 sdk-solve --count --limit "${case%% *}" < <(line "$PUZZLE" "$SIXTEEN")
    [ "${lines[*]}" = "${case#* }" ]
  done
}

@test "--all lists board by board, with a failed one in its place" {
  run -1 --separate-stderr sdk-solve --all < <(line "$SIXTEEN" "$DEAD_END" "$PUZZLE")
  [ "${#lines[@]}" = 18 ]
  [ "$(head -n 16 <<<"$output" | sdk-check -c --solved --distinct)" = 16 ]
  [[ ${lines[16]} = '#! no solution: '* ]]
  [ "${lines[17]}" = "$(line "$GRID")" ]
  [ "$stderr" = 'sdk-solve: stdin:2: no solution' ]
}

@test "--all remarks on a list that the user's limit cuts, and not on a whole one" {
  run -0 --separate-stderr sdk-solve --all --limit 15 <<<"$SIXTEEN"
  [ "${#lines[@]}" = 15 ]
  [ "$stderr" = 'sdk-solve: stdin:1: 1 board has solutions left out by --limit' ]
  run -0 --separate-stderr sdk-solve --all --limit 16 <<<"$SIXTEEN"
  [ "${#lines[@]}" = 16 ]
  [ -z "$stderr" ]
}

@test "--all fails when the default limit cuts a list" {
  run -1 --separate-stderr bash -o pipefail -c 'sdk-solve --all | wc -l' <<<"$EMPTY"
  [ "$output" -eq 1000000 ]
  [[ $stderr = *--limit ]]
}

@test "--all without a limit streams" {
  run -0 bash -c 'sdk-solve --all --limit 0 | head -n 50000 | sdk-check -c --solved --distinct' <<<"$EMPTY"
  [ "$output" = 50000 ]
}

@test "--pairs writes puzzle,solution whatever the layout read" {
  run -0 sdk-solve --pairs < <(rows "$PUZZLE")
  [ "$output" = "$(line "$PUZZLE"),$(line "$GRID")" ]
}

@test "options that make no sense are refused" {
  for options in '--count --all' '--count --pairs' '--limit 5' '--all --limit -1' '--count --limit x'; do
    # shellcheck disable=SC2086 # several words
    run -2 --separate-stderr sdk-solve $options <<<"$PUZZLE"
    [ -z "$output" ]
    [[ $stderr = 'sdk-solve: '* ]]
  done
}
