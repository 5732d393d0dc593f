#!/usr/bin/env bats
# The reading rules of sdk(5).

load helpers/common
load helpers/boards

# gives BOARD...: stdin is read as these boards, with no complaint.
gives() {
  run -0 --separate-stderr sdk-fmt -f line
  [ "$output" = "$(printf '%s\n' "$@")" ]
  [ -z "$stderr" ]
}

# refused LINE CAUSE: stdin, between two good boards, is one bad board for that cause.
refused() {
  { echo "$A" && cat && echo "$B"; } >in.txt
  run -2 --separate-stderr sdk-fmt -f line in.txt
  [ "$output" = "$A"$'\n'"#! $2"$'\n'"$B" ]
  [ "$stderr" = "sdk-fmt: in.txt:$(($1 + 1)): $2" ]
}

@test "every style is read, with any line end, and without the last one" {
  random_boards 2 12 >boards
  for style in $(styles); do
    restyle "$style" <boards >lf
    sed $'s/$/\r/' lf >crlf
    sed $'s/$/\r\r/' lf >crcrlf
    tr '\n' '\r' <lf >cr
    printf '\357\273\277%s' "$(<lf)" >marked
    echo "$style"
    sdk-fmt -f line lf crlf crcrlf cr marked >got
    cat boards boards boards boards boards | cmp - got
  done
}

@test "in every style, damage to one board costs no other and makes none up" {
  random_boards 3 30 >boards
  for style in $(styles); do
    rm -f expected
    for damage in missing-row extra-row short-row long-row letter wide-digit; do
      restyle "$style" $damage $((++seed)) <boards >$damage.txt
      awk '{ print NR % 3 == 2 ? "#!" : $0 }' boards >>expected
    done
    echo "$style"
    run -2 --separate-stderr sdk-fmt -f line {missing,extra,short,long}-row.txt letter.txt wide-digit.txt
    awk '{ print $1 }' <<<"$output" | diff - expected
  done
}

@test "UTF-16 is read, as NUL bytes are no cells" {
  needs iconv
  for style in grid line commas titled; do
    printf '%s\n' "$A" "$B" | restyle $style | sed $'s/$/\r/' >text
    gives "$A" "$B" < <(printf '\377\376' && iconv -f ASCII -t UTF-16LE text)
    gives "$A" "$B" < <(printf '\376\377' && iconv -f ASCII -t UTF-16BE text)
  done
}

@test "a run of 81 cells is a board, whatever else is on its line" {
  gives "$A" "$A" "$A" "$A" "$A" "$A" <<END
000123456789 $A  5.0
<game id="puzzle-7" data="${A//./0}"/>
id-$A-easy, added 2024-01-15 12:30:59.123456, rated 11.80;11.80;3.40;22;20;1;0;0;0;0;0
${A//./-} 2.3
${A//./_}
$A  # from page 12, dug from $B
END
}

@test "several boards on a line all count" {
  gives "$A" "$B" "$A" "$B" "$A" "$B" "$A" "$GRID" <<END
$A,$B
$(rows "$A" '' | xargs) _ $(rows "$B" '' | xargs) _
[$(restyle json <<<"$A"), $(restyle json <<<"$B")]
$A $GRID
END
}

@test "a solution beside its puzzle is no second board" {
  for kernel in $(kernels); do
    SDK_KERNEL=$kernel gives "$PUZZLE" "$PUZZLE" "$PUZZLE" "$GRID" "$PUZZLE" "$A" <<END
1,"${PUZZLE//./0}","$GRID",72
$GRID $PUZZLE
${PUZZLE//./-};$GRID
$GRID,$GRID
$PUZZLE,$GRID,$A
END
  done
}

@test "a full grid that breaks a rule or a clue is no solution" {
  empty=${GRID//?/.}
  in_columns=52${GRID:2}
  in_rows=4${GRID:1:8}2${GRID:10}
  in_boxes=${GRID:27:9}${GRID:9:18}${GRID:0:9}${GRID:36}
  for kernel in $(kernels); do
    for pair in "$empty $in_columns" "$empty $in_rows" "$empty $in_boxes" "${empty:1}4 $GRID" \
      "$empty ${GRID//9/.}"; do
      SDK_KERNEL=$kernel gives "${pair% *}" "${pair#* }" <<<"$pair"
    done
  done
}

@test "a damaged puzzle is not replaced by its solution" {
  refused 1 "board has 80 cells, expected 81" <<<"${PUZZLE:1},$GRID"
  refused 1 "board has the letter 'b' among its cells" <<<"${PUZZLE:0:40}b${PUZZLE:41},$GRID"
}

@test "a puzzle whose holes cannot be read is not replaced by its solution" {
  dug=$(sdk-dig --seed 1 --clues 22 <<<"$GRID")
  cause="the puzzle beside this solution cannot be read"
  for hole in ' ' o · ', null, ' '"",'; do
    for record in "7,${dug//./$hole},$GRID,2.3" "$GRID;${dug//./$hole}"; do
      run -2 --separate-stderr sdk-fmt -f line <<<"$record"
      [[ $output == '#! '* && ${#lines[@]} == 1 ]]
    done
  done
  refused 1 "$cause" <<<"${dug//.../…},$GRID"
  refused 1 "$cause" <<<"${PUZZLE:0:40},$GRID"
}

@test "a full grid beside ids, dates and hashes is still a board" {
  sdk-gen 3000 --seed 8 -f line >grids
  awk 'BEGIN { srand(8) } {
    for (hash = ""; length(hash) < 40;) hash = hash sprintf("%x", int(16 * rand()))
    printf "{\"id\": %d, \"at\": \"2026-11-%d 12:34:%f\", \"grid\": \"%s\", \"sum\": \"%s\"}\n",
      NR, 10 + NR % 19, 59 * rand(), $0, hash
  }' grids | sdk-fmt -f line | cmp - grids
}

@test "a board that a spreadsheet has rounded is an error, and only that board" {
  cause="a spreadsheet has rounded the board; keep it as text"
  for record in 5.30E+80 5.3007e+78 5,3007E+80 5.3007E+80,5.34679E+80 "1,5.3007E+80,$GRID"; do
    refused 1 "$cause" <<<"$record"
  done
  gives "$PUZZLE" <<<"$PUZZLE,2.56432E+80"
}

@test "a board with an unknown mark for holes is not taken for a title" {
  for hole in O o · □; do
    refused 1 "board has a mark for holes that is not 0 or a dot" <<<"easy,${A//./$hole}"
  done
  for hole in O NA NaN null •; do
    refused 1 "row has a mark for holes that is not 0 or a dot" < <(rows "$A" ' ' $hole)
  done
  refused 1 "row has a mark for holes that is not 0 or a dot" \
    < <(rows "$A" ', ' None | sed 's/[1-9]/Some(&)/g')
}

@test "81 separated cells may have labels beside them" {
  fields=$(rows "$A" , '' | paste -s -d , -)
  gives "$A" "$A" "$A" <<END
No. 12,$fields
$fields,easy,2.3
1,"$(restyle json <<<"$A")"
END
  gives "$A" < <(rows "$A" ', ' | sed 's/.*/[&],/; 1s/^/array([/; $s/,$/], dtype=int8)/')
}

@test "a sheet may number its boards" {
  random_boards 4 12 >boards
  for count in 2 9 12; do
    for spacer in '' $',,,,,,,,\n'; do
      number=0
      head -n $count boards | while read -r board; do
        printf '%d,,,,,,,,\n%s\n%s' $((++number)) "$(rows "$board" , '')" "$spacer"
      done | sdk-fmt -f line | cmp - <(head -n $count boards)
    done
  done
}

@test "titles, counts, rules and comments are skipped" {
  gives "$A" "$B" <<END
2
Sudoku no. 12 of 2024, rated 3.5
----- 1 -----
15.01.2024
$(rows "$A" | sed '4s/^/# 1 2 3 4 5 6 7 8 9\n/')
Seed: 123456789
# $GRID
$(printf '%081d' 0 | tr 0 -)
$(rows "$B")
ED=7.2/1.2/1.2
END
}

@test "a row with no clue is a row, however it is written" {
  for board in ".........${A:9}" "${A:0:36}.........${A:45}" "${A:0:72}........."; do
    for style in commas tabs table drawn-table dashes crosses; do
      gives "$board" "$board" < <(printf '%s\n' "$board" "$board" | restyle $style)
    done
  done
}

@test "a tenth row is not hidden by a last row that has no clue" {
  for style in crosses table drawn-table; do
    run -2 --separate-stderr sdk-fmt < <(restyle $style extra-row <<<"$B"$'\n'"${A:0:72}.........")
    [[ $stderr == *": board has 10 rows"* ]]
  done
}

@test "dashes between rows are a rule, even where dashes are holes" {
  gives "$A" < <(rows "$A" '' - | sed '4s/^/---+---+---\n/; 7s/^/---+---+---\n/')
  refused 1 "board has 8 rows, expected 9" < <(rows "$A" '' . | sed 1d && echo ---------)
}

@test "a Markdown table is read with or without an empty header" {
  rows "$A" ' | ' ' ' | sed 's/.*/| & |/' >table
  rule='|:-:|---|---|---|---|---|---|---|---|'
  gives "$A" < <(echo 9x9 && sed "1s/$/\\n$rule/" table)
  gives "$A" < <(echo '| | | | | | | | | |' && echo "$rule" && cat table)
}

@test "a sheet may have a title, empty rows around it, and margins" {
  gives "$A" < <(printf '%s\n' 'Sunday,,,,,,,,' ',,,,,,,,' && rows "$A" , '' && yes ,,,,,,,, | head -n 40)
  gives "$A" < <(rows "$A" , '' | sed 's/$/,/')
  gives "$A" < <(rows "$A" , '' | sed '4s/^/,,,,,,,,\n/; 7s/^/,,,,,,,,\n/')
}

@test "empty rows may part a sheet's boards, and those may have empty rows of their own" {
  boards=("$A" "$B" ".........${A:9}" "${B:0:36}.........${B:45}" "$A")
  gives "${boards[@]}" < <(for board in "${boards[@]}"; do rows "$board" , '' && echo ,,,,,,,,; done)
  gives "${boards[@]}" < <(for board in "${boards[@]}"; do rows "$board" , ''; done)
}

@test "a sheet is refused where its rows or columns are in doubt" {
  refused 1 "row has 10 cells, expected 9" < <(rows "$A" , '' | sed 's/^[1-9]*//; s/$/,/')
  refused 1 "row has 10 cells, expected 9" < <(rows "$A" , '' | sed 's/[1-9]*$//' | awk '{ print NR "," $0 }')
  refused 3 "row has 10 fields, where others have 9" < <(rows "$A" , '' | sed '3s/$/,/')
  refused 1 "board has 10 rows with the empty ones, expected 9" < <(rows "$A" , '' | sed '5s/^/,,,,,,,,\n/')
}

@test "a field that holds anything but one cell is an error, never a hole" {
  for field in n/a NaN ５ 12 2.5 -1 $'\302\240'; do
    refused 1 "field 2 is not a cell" < <(rows "$A" , '' | sed "1s|,|,$field|")
    refused 5 "field 3 is not a cell" < <(rows "$A" , '' | sed "5s|.*|,,$field,,,,,,|")
  done
}

@test "a spreadsheet's error value is no comment, even first on its line" {
  for field in '#N/A' '#DIV/0!' '"#NAME?"'; do
    refused 2 "field 1 is not a cell" < <(rows "$A" , '' | sed "2s|^|$field|")
    refused 2 "field 2 is not a cell" < <(rows "$A" '\t' '' | sed "2s|2|$field|")
  done
}

@test "double spacing changes nothing, but a stray empty line joins no fragments" {
  for style in grid compact pretty titled bands table commas program; do
    gives "$A" "$B" < <(printf '%s\n' "$A" "$B" | restyle $style | sed G)
  done
  gives "$A" "$B" < <({ rows "$A" && rows "$B"; } | sed G)
  run -2 --separate-stderr sdk-fmt < <(rows "$A" | sed 1G)
  [ "$output" = "#! board has 1 row, expected 9"$'\n'"#! board has 8 rows, expected 9" ]
}

@test "what looks like part of a board is an error with line and cause" {
  refused 1 "board has 8 rows, expected 9" < <(rows "$A" | sed 9d)
  refused 1 "board has 10 rows, expected 9" < <(rows "$A" '' && echo 123456789)
  refused 1 "board has 10 rows; numbers over columns are not read" < <(echo 1 2 3 4 5 6 7 8 9 && rows "$A")
  refused 3 "row has the letter 'b' among its cells" < <(rows "$A" '' | sed '3s/.*/87b256031/')
  refused 3 "row has the letter 'b' among its cells" < <(rows "$A" '' | sed '3s/.../&b/')
  refused 5 "row has 8 cells, expected 9" < <(rows "$A" | sed '5s/^..//; 7s/$/ 0/')
  refused 2 "row has 3 cells, expected 9" < <(rows "$A" | sed '2s/.*/0 2 0/')
  refused 1 "row has -1, which is not a cell" < <(rows "$A" ' ' -1)
  refused 4 "row has 'x' where other rows have another hole" < <(rows "$A" '' | sed '4s/0/x/g')
  refused 2 "row has more than 9 cells" < <(rows "$A" ' ' - | sed '2s/.*/1 2 3 4 - 5 6 7 8 9/')
  refused 6 "board has a gap after row 4" < <(rows "$A" | sed 4G)
  refused 1 "board has 80 cells, expected 81" <<<"${A:1}"
  refused 1 "board has 82 cells, expected 81" <<<"${A}1"
  refused 1 "board has its cells in uneven groups" < <(rows "$A" '' | sed '2s/.//; 3s/^/0/' | xargs)
  refused 1 "row has 4 cells, expected 9" < <(printf '%s\n' '0 1 0 0' '4 2 0 1' '1 4 2 3' '0 3 1 0')
}

@test "a fragment does not join the board after it" {
  for count in 1 2 3 4 5 6 7 8; do
    for between in '' '# next' '17' '-----' 'Next'; do
      [[ $count$between != 1----- ]] || continue # that is how a Markdown table starts
      run -2 --separate-stderr sdk-fmt -f line < <(rows "$A" | head -n $count && echo "$between" && rows "$B")
      [[ ${lines[0]} == '#! '* ]]
      [ "${lines[*]:1}" = "$B" ]
    done
  done
}

@test "boards with no gap are parted by count, and rows left over name the whole run" {
  gives "$A" "$B" "$A" < <(rows "$A" && rows "$B" && rows "$A")
  gives "$A" "$B" "$A" < <(printf '%s\n' "$A" "$B" "$A" | restyle boxes | grep .)
  run -2 --separate-stderr sdk-fmt -f line < <(echo && rows "$A" && rows "$B" | sed 3d && rows "$A")
  [ "$stderr" = "sdk-fmt: stdin:2: 26 rows from here on are no multiple of 9, so their boards may be out of step" ]
  run -2 --separate-stderr sdk-fmt -f line < <(printf '%s\n' "$A" "$B" | restyle bands | sed 1,4d)
  [ "$stderr" = "sdk-fmt: stdin:1: 15 rows from here on are no multiple of 9, so their boards may be out of step" ]
}

@test "a board does not run on into the next file" {
  rows "$A" | head -n 3 >top
  rows "$A" | tail -n 6 >bottom
  run -2 --separate-stderr sdk-fmt -f line top bottom
  [ "$output" = "#! board has 3 rows, expected 9"$'\n'"#! board has 6 rows, expected 9" ]
}

@test "empty input is fine, but text with no board is not" {
  for text in '' '\n \r\n' '\357\273\277'; do
    gives < <(printf %b "$text")
  done
  for text in 'Dear reader,\n' '# only a comment' '\0\0\0'; do
    run -2 --separate-stderr sdk-fmt < <(printf %b "$text")
    [ -z "$output" ]
    [ "$stderr" = "sdk-fmt: stdin: no board found" ]
  done
}

@test "a line of 1 MiB is read, and a longer one refused" {
  gives "$A" "$B" < <(printf '%1048576s\n' "$A" && echo "$B")
  refused 1 "line is longer than 1 MiB" < <(printf '%1048577s\n' "$A")
  refused 1 "line is longer than 1 MiB" < <(printf '%3000000s\r\n' "$A")
}
