# Takes the boards that restyle.awk damaged, then what was read from its text, both as lines. Counts
# the boards that were invented, the sound ones that were lost, and the results beyond one a board.
NR == FNR {
  is_known[$0] = 1
  if (FNR % 3 != 2) is_owed[$0] = 1
  surplus--
  next
}

{ surplus++ }
!/^#!/ {
  invented += !($0 in is_known)
  delete is_owed[$0]
}

END {
  for (board in is_owed) lost++
  print invented + 0, lost + 0, surplus
}
