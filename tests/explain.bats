load helpers/common

setup_file() {
  export KNOWN=$BATS_FILE_TMPDIR/known FRESH=$BATS_FILE_TMPDIR/fresh
  grep -v '^#' "$ROOT/tests/data/techniques.txt" >"$KNOWN"
  sdk-gen 200 --seed 5 -f line | sdk-dig --seed 5 >"$FRESH"
}

@test "each technique and type is explained" {
  while IFS=$'\t' read -r puzzle rating _ technique words; do
    echo "$rating $technique $words"
    sdk-rate --explain <<<"$puzzle" | grep -c "^# $rating $technique: .*$words"
  done <"$KNOWN"
}

@test "every step is sound, and can be followed with a pencil" {
  { cut -f 1 "$KNOWN" && cat "$FRESH"; } >puzzles
  sdk-solve --pairs puzzles >pairs
  sdk-rate --explain puzzles >steps
  run -0 awk -f "$ROOT/tests/helpers/pencil.awk" pairs steps
  [ "$output" -eq "$(wc -l <puzzles)" ]
}

@test "the pencil notices a wrong effect and a broken link" {
  puzzle=$(grep -m 1 X-chain "$KNOWN" | cut -f 1)
  sdk-solve --pairs <<<"$puzzle" >pairs
  sdk-rate --explain <<<"$puzzle" >steps
  run -1 awk -f "$ROOT/tests/helpers/pencil.awk" pairs <(sed '2s/ => \(r.c.\)=/ => \1<>/' steps)
  [[ $output == *" is wrong: "* ]]
  run -1 awk -f "$ROOT/tests/helpers/pencil.awk" pairs <(sed '/X-chain:/s/ -> r.c.<>. -> / -> /' steps)
  [[ $output == *" needs "* ]]
}
