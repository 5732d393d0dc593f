load helpers/common

WING=7.......8....6.93....14....5......1..3.821..9...9..8.3.7.5..16...2.1...7..57....4
# Arto Inkala's puzzle of 2012.
NESTED=8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..

setup_file() {
  export KNOWN=$BATS_FILE_TMPDIR/known FRESH=$BATS_FILE_TMPDIR/fresh
  grep -v '^#' "$ROOT/tests/data/techniques.txt" >"$KNOWN"
  sdk-gen 600 --seed 5 -f line | sdk-dig --seed 5 >"$FRESH"
}

@test "each technique gives its rating, level and name" {
  cut -f 1 "$KNOWN" | sdk-rate | diff - <(cut -f 1-4 "$KNOWN")
}

@test "short cuts and ceilings change no step and no rating" {
  { cut -f 1 "$KNOWN" && cat "$FRESH"; } >puzzles
  run -0 short-cuts <puzzles
  [ "$output" -eq "$(wc -l <puzzles)" ]
}

@test "kernels and thread counts give the same bytes" {
  sdk-rate --explain -j 1 "$KNOWN" "$FRESH" >expected
  for kernel in $(kernels); do
    SDK_KERNEL=$kernel sdk-rate --explain -j 3 "$KNOWN" "$FRESH" | cmp - expected
  done
}

@test "a full grid rates 0.0 and has no steps" {
  grid=$(sdk-gen --seed 1 -f line)
  run -0 --separate-stderr sdk-rate --explain <<<"$grid"
  [ "$output" = "$grid"$'\t0.0\teasy\tnone' ]
  [ "$stderr" = "" ]
}

@test "a puzzle that needs nested chains is rated" {
  run -0 sdk-rate <<<"$NESTED"
  [ "$output" = "$NESTED"$'\t10.7\textreme\tnested chains' ]
}

@test "a board without exactly one solution fails, and the rest are rated" {
  printf '%s\n' "77${WING:2}" "$(printf '%081d' 0)" "$WING" >in.txt
  run -1 --separate-stderr sdk-rate in.txt
  [[ ${lines[0]} == "#! no solution"* ]]
  [[ ${lines[1]} == "#! several solutions"* ]]
  [ "${lines[2]}" = "$WING"$'\t4.2\thard\tXY-wing' ]
  [[ $stderr == "sdk-rate: in.txt:1: no solution"*"sdk-rate: in.txt:2: several solutions" ]]
}

@test "--level keeps its level, and the five keep everything" {
  sdk-rate "$KNOWN" "$FRESH" >all
  for level in easy medium hard expert extreme; do
    sdk-rate --level "$level" "$KNOWN" "$FRESH" | tee -a kept | diff - <(grep -w "$level" all)
  done
  [ "$(sort kept)" = "$(sort all)" ]
}

@test "--rating keeps a range with its ends" {
  sdk-rate "$KNOWN" >all
  while read -r range min max; do
    sdk-rate --rating "$range" "$KNOWN" |
      diff - <(awk -v min="$min" -v max="$max" '$2 >= min && $2 <= max' all)
  done <<'END'
4.2 4.2 4.2
3-4.50 3 4.5
6.6-7.2 6.6 7.2
7.5- 7.5 99
0-1.2 0 1.2
END
}

@test "--level and --rating must both hold" {
  run -0 sdk-rate --level hard --rating 4.2-9 "$KNOWN"
  [ "$(cut -f 2 <<<"$output" | xargs)" = "4.2 4.4" ]
}

@test "bad levels and ranges are refused" {
  for options in --level=tough --rating={,x,-3,4.25,4.,5-4,3-4-5,3-x,12,45-62,9.5+} \
    --rating=99999999999999999999 '--level=easy --rating=4' '--explain --summary'; do
    # shellcheck disable=SC2086
    run -2 --separate-stderr sdk-rate $options <<<"$WING"
    [ "$output" = "" ]
    [[ $stderr == "sdk-rate: --"* ]]
  done
}

@test "the output sorts by rating, and feeds the other tools with its steps" {
  sdk-rate "$FRESH" | LC_ALL=C sort -k2n | cut -f 2 | LC_ALL=C sort -cn
  sdk-rate --explain "$FRESH" | sdk-fmt -f line | cmp - "$FRESH"
}

@test "--summary counts ratings and clues" {
  printf '%s\n' "$WING" "$WING" "$WING" "$(sdk-gen --seed 1 -f line)" "77${WING:2}" >in.txt
  run -1 --separate-stderr sdk-rate --summary in.txt
  [[ $stderr == "sdk-rate: in.txt:5: no solution"* ]]
  diff - <(echo "$output") <<'END'
rating level      puzzles
0.0    easy             1  25.0%  **************
4.2    hard             3  75.0%  ****************************************

clues             puzzles
27                      3  75.0%  ****************************************
81                      1  25.0%  **************

total                   4
END
}

@test "--summary counts only what is kept, at any thread count" {
  run -0 sdk-rate --summary --level expert -j 3 "$FRESH"
  [ "${lines[-1]##* }" -eq "$(sdk-rate "$FRESH" | grep -c expert)" ]
  run -0 sdk-rate --summary </dev/null
  [ "${lines[-1]##* }" -eq 0 ]
}
