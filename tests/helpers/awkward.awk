# awkward.awk: turn full grids, one a line, into boards on which many arrangements tie.
#
# Each keeps some cells of its grid: whole rows, columns, boxes or digits, their crossings, or a
# random share. The generator is written out, so that every awk gives the same boards.

function chance() {
  state = state * 16807 % 2147483647
  return state / 2147483647
}

function is_kept(kind, row, column, digit) {
  if (kind == 0) return chance() < share
  if (kind == 1) return chance() < 0.96
  if (kind == 2) return first[row]
  if (kind == 3) return first[row] && second[column]
  if (kind == 4) return first[row] || second[column]
  if (kind == 5) return first[digit - 1]
  if (kind == 6) return first[int(row / 3) * 3 + int(column / 3)]
  if (kind == 7) return first[int(column / 3)]
  if (kind == 8) return first[digit - 1] && second[row]
  return first[column] && chance() < 0.5
}

BEGIN { state = 20270102 }

{
  share = 0.3 + 0.65 * chance()
  for (i = 0; i < 9; i++) {
    first[i] = chance() < share
    second[i] = chance() < share
  }
  board = ""
  for (cell = 0; cell < 81; cell++) {
    digit = substr($0, cell + 1, 1)
    board = board (is_kept(NR % 10, int(cell / 9), cell % 9, digit) ? digit : ".")
  }
  print board
}
