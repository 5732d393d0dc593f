#!/usr/bin/env bats
# sdk-canon, and the set of boards beside it in tools/symmetry/.

load helpers/common

NINE=.........
EMPTY=$NINE$NINE$NINE$NINE$NINE$NINE$NINE$NINE$NINE
MOST_SYMMETRIC=123456789456789123789123456231564897564897231897231564312645978645978312978312645
CYCLIC=123456789456789123789123456234567891567891234891234567345678912678912345912345678

# How many boards of a kind to try.
some() {
  if [[ -n ${SDK_TEST_INSTRUMENTED-} ]]; then echo $(($1 / 10)); else echo "$1"; fi
}

# Shuffles of the two most regular grids above.
regular_grids() {
  printf '%s\n' $MOST_SYMMETRIC $CYCLIC | sdk-shuffle --copies $(($1 / 2)) --seed 1
}

awkward() {
  awk -f "$ROOT/tests/helpers/awkward.awk"
}

# The boards on stdin get from every kernel what trying all arrangements gives.
agrees_with_brute_force() {
  cat >boards
  [ -s boards ]
  plain-minlex <boards >expected
  for kernel in $(kernels); do
    SDK_KERNEL=$kernel sdk-canon --automorphisms boards | diff expected -
  done
}

@test "the minlex is the smallest string, not the smallest pattern of holes" {
  run -0 --separate-stderr sdk-canon <<<8..56....52.3...4.......5....1.......3..5.9.27....2.8.68.7.....3..2.6..7......49.
  [ "$output" = ........1..2..3.4..35.467......6.2...54.27....6.....5.....7..2...89..3..5..8...9. ]
  [ -z "$stderr" ]
}

@test "boards whose symmetries can be counted by reasoning have that many" {
  {
    echo "$EMPTY"
    echo "${EMPTY:41}7${EMPTY:41}"
    echo "987654321${EMPTY:9}"
    echo $MOST_SYMMETRIC
  } | sdk-canon --automorphisms >out
  printf '%s\t%s\n' "$EMPTY" 3359232 "${EMPTY:1}1" $((3359232 / 81)) \
    "${EMPTY:9}123456789" $((3359232 / 18)) $MOST_SYMMETRIC 648 | diff - out
}

@test "puzzles agree with brute force" {
  sdk-gen "$(some 60)" --seed 1 -f line >grids
  { sdk-dig --seed 1 grids && sdk-dig 30 --seed 1 grids; } | agrees_with_brute_force
}

@test "full grids agree with brute force, for each top band that their minlexes have" {
  sdk-gen 20000 --seed 2 | sdk-canon -f line | awk '!met[substr($0, 1, 27) "x"]++' >grids
  [ "$(wc -l <grids)" -gt 200 ]
  { head -n "$(some 300)" grids && regular_grids 4; } | sdk-shuffle --seed 2 | agrees_with_brute_force
}

@test "grids with many symmetries agree with brute force" {
  echo "${CYCLIC:0:54}${EMPTY:54}" | sdk-solve --all --limit "$(some 40)" >grids 2>/dev/null || true
  echo "${MOST_SYMMETRIC:0:54}${EMPTY:54}" | sdk-solve --all --limit "$(some 60)" >>grids 2>/dev/null || true
  [ "$(grep -c '^[1-9]*$' grids)" -eq "$(some 100)" ]
  grep '^[1-9]*$' grids | sdk-shuffle --seed 1 | agrees_with_brute_force
}

@test "boards of whole lines, boxes or digits agree with brute force" {
  { sdk-gen "$(some 60)" --seed 3 -f line && regular_grids "$(some 60)"; } | awkward |
    agrees_with_brute_force
}

@test "a board and its shuffles have one minlex, which is its own minlex" {
  sdk-gen "$(some 1000)" --seed 4 -f line >grids
  { cat grids && sdk-dig --seed 4 grids && awkward <grids && regular_grids "$(some 400)" | awkward; } >boards
  sdk-canon --automorphisms boards >forms
  [ "$(grep -c '^[.1-9]\{81\}.[1-9][0-9]*$' forms)" -eq "$(some 3400)" ]
  for seed in 1 2 3; do
    sdk-shuffle --seed $seed boards | sdk-canon --automorphisms -j $seed | cmp - forms
  done
  cut -f 1 forms | sdk-canon --automorphisms | cmp - forms
}

# This sets the tables for full grids against the search for puzzles, on many classes of bands.
@test "the top band of a grid's minlex is the minlex of that band alone" {
  sdk-gen "$(some 3000)" --seed 5 | sdk-canon -f line | cut -c 1-27 | sort -u >bands
  [ "$(wc -l <bands)" -gt 50 ]
  sed "s/^/${EMPTY:27}/" bands >boards
  sdk-canon boards | cmp - boards
}

@test "any two equal digits in a row, a column or a box fail, and no others do" {
  awk -v empty="$EMPTY" 'BEGIN {
    for (a = 0; a < 81; a++) for (b = a + 1; b < 81; b++) for (digit = 1 + (a + b) % 8; digit; digit = digit < 9 ? 9 : 0) {
      print substr(empty, 1, a) digit substr(empty, 1, b - a - 1) digit substr(empty, 1, 80 - b) >"boards"
      same_box = int(a / 27) == int(b / 27) && int(a % 9 / 3) == int(b % 9 / 3)
      print (same_box || int(a / 9) == int(b / 9) || a % 9 == b % 9) ? "#" : "." >"expected"
    }
  }'
  for kernel in $(kernels); do
    SDK_KERNEL=$kernel run -1 --separate-stderr sdk-canon boards
    cut -c 1 <<<"$output" | cmp - expected
  done
}

@test "a clash is named, and the boards around it keep their places" {
  printf '%s\n' $MOST_SYMMETRIC "2${MOST_SYMMETRIC:1}" "5${EMPTY:1}" >boards
  run -1 --separate-stderr sdk-canon boards
  [ "${#lines[@]}" -eq 3 ]
  [ "${lines[0]}" = $MOST_SYMMETRIC ]
  [ "${lines[1]}" = "#! no solution (r1c1 and r1c2 both hold 2): 2${MOST_SYMMETRIC:1}" ]
  [ "${lines[2]}" = "${EMPTY:1}1" ]
  [ "$stderr" = "sdk-canon: boards:2: no solution (r1c1 and r1c2 both hold 2)" ]
}

@test "the output keeps the input's layout, but --automorphisms writes lines" {
  sdk-gen 3 --seed 6 -f pretty >boards
  sdk-canon -f line boards >forms
  sdk-canon boards | cmp - <(sdk-fmt -f pretty forms)
  sdk-canon --automorphisms boards | cmp - <(sed $'s/$/\t1/' forms)
}

@test "the set finds each earlier board and no other, as it grows" {
  sdk-gen "$(some 20000)" --seed 7 -f line >grids
  awk -v empty="$EMPTY" 'BEGIN {
    for (cell = 0; cell < 81; cell++) for (digit = 0; digit <= 9; digit++) {
      board = substr(empty, 1, cell) (digit ? digit : ".") substr(empty, 1, 80 - cell)
      print board
      gsub(/\./, 9, board)
      print board
    }
  }' >alike
  { cat alike grids && sort grids alike; } >boards
  awk '{ print first["x" $0] + 0 } !first["x" $0] { first["x" $0] = NR }' boards >expected
  for batch in 1 1000; do
    board-set $batch <boards | cmp - expected
  done
}
