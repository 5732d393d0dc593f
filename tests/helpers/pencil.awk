# Follows the output of sdk-rate --explain with a pencil. The lines "puzzle,solution" come
# first. It also follows hints, as hint-steps.awk rewrites them.
#
# It keeps its own marks, and checks that each step changes them, that no step places a wrong digit
# or removes a right one, that the marks are as a step's words say, that each link of a chain holds,
# and that the steps end in a full grid. It prints the number of puzzles, or the first fault.

function fail(why) {
  print why ": " puzzle ": " $0
  failed = 1
  exit 1
}

function sees(a, b) {
  return a != b && (house[a, "row"] == house[b, "row"] || house[a, "column"] == house[b, "column"] ||
                    house[a, "box"] == house[b, "box"])
}

function place(cell, digit,    i) {
  for (i = 1; i <= 9; i++) delete mark[cell, i]
  for (i = 1; i <= 20; i++) delete mark[peer[cell, i], digit]
  empty--
}

function digits_of(cell,    digit, list) {
  for (digit = 1; digit <= 9; digit++)
    if ((cell, digit) in mark) list = list (list ? "," : "") digit
  return list
}

function places_of(kind, number, digit,    i, list) {
  for (i = 1; i <= 81; i++)
    if (house[name[i], kind] == number && (name[i], digit) in mark)
      list = list (list ? "," : "") name[i]
  return list
}

function take_effect(effect,    digit, count, cell, i) {
  digit = substr(effect, length(effect))
  count = split(substr(effect, 1, match(effect, /[<=]/) - 1), cell, ",")
  for (i = 1; i <= count; i++) {
    if (!((cell[i], digit) in mark)) fail(effect " changes nothing")
    if ((effect ~ /=/) != (answer[cell[i]] == digit)) fail(effect " is wrong")
    if (effect ~ /=/) place(cell[i], digit)
    else delete mark[cell[i], digit]
  }
}

# The cells that a text names, as "r1c2,r1c5".
function cells_in(text,    list) {
  for (; match(text, /r[1-9]c[1-9]/); text = substr(text, RSTART + RLENGTH))
    list = list (list ? "," : "") substr(text, RSTART, RLENGTH)
  return list
}

# The claim "the only places for 3 and 4 in row 1 are r1c2 and r1c5".
function check_places(claim,    part, word, i, digit, list) {
  split(claim, part, / (for|in|is|are) /)
  split(part[3], word, " ")
  sub(/e?s$/, "", word[1])
  for (i = 1; i <= 81; i++) {
    if (!index(part[3], house[name[i], word[1]])) continue
    for (digit = 1; digit <= 9; digit++)
      if (index(part[2], digit) && (name[i], digit) in mark) break
    if (digit <= 9) list = list (list ? "," : "") name[i]
  }
  if (list != cells_in(part[4])) fail("other places")
}

# The claim "r1c2 and r1c5 can hold only 3 and 4".
function check_digits(claim,    part, cell, i, digit) {
  split(claim, part, / can hold only /)
  for (i = split(cells_in(part[1]), cell, ","); i > 0; i--)
    for (digit = 1; digit <= 9; digit++)
      if ((cell[i], digit) in mark && !index(part[2], digit)) fail("other digits")
}

# Checks each "r1c2 {3,4}", and the claim that a reason opens with.
function check_claims(text,    rest, cells) {
  for (rest = text; match(rest, /r.c. [{][1-9,]*[}]/); rest = substr(rest, RSTART + RLENGTH))
    if (digits_of(substr(rest, RSTART, 4)) != substr(rest, RSTART + 6, RLENGTH - 7))
      fail("other candidates")
  sub(/^type [^:]*: /, "", text)
  cells = "r.c.((, | and )r.c.)*"
  if (match(text, "^the only places? for [^.]* (is|are) " cells))
    check_places(substr(text, 1, RLENGTH))
  if (match(text, "^" cells " can hold only [1-9]((, | and )[1-9])*"))
    check_digits(substr(text, 1, RLENGTH))
  if (text ~ /^the only digit left for / && digits_of(substr(text, 25, 4)) != substr(text, 33, 1))
    fail("other digits")
}

# `link` is a literal, perhaps with its reason; `parents` are the literals before its arrow.
function check_link(parents, link,    word, cell, digit, count, other, i, literal) {
  split(link, word, /[ ()]+/)
  cell = substr(link, 1, 4)
  digit = substr(word[1], length(word[1]))
  if (!((cell, digit) in mark)) fail(link " is no candidate")
  if (word[1] ~ /=/) {
    count = split(word[2] == "cell" ? digits_of(cell) : places_of(word[2], word[3], digit), other, ",")
    for (i = 1; i <= count; i++) {
      literal = word[2] == "cell" ? cell "<>" other[i] : other[i] "<>" digit
      if (literal != cell "<>" digit && !index(parents, literal)) fail(link " needs " literal)
    }
    if (word[2] != "cell" && house[cell, word[2]] != word[3]) fail(link " is elsewhere")
  } else if (word[2] == "") {
    other[1] = substr(parents, 1, 4)
    if (parents !~ /^r.c.=.$/ || (substr(parents, 6) == digit ? !sees(cell, other[1]) : cell != other[1]))
      fail(link " does not follow")
  }
  return word[1]
}

function check_proof(proof, conclusion,    known, clauses, clause, links, link, parent, c, i, last) {
  clauses = split(proof, clause, "; ")
  for (c = 1; c <= clauses; c++) {
    links = split(clause[c], link, " -> ")
    if (c == 1) known[link[1]]
    for (i = split(link[1], parent, " & "); i > 0; i--)
      if (!(parent[i] in known)) fail(parent[i] " is not known")
    last = link[1]
    for (i = 2; i <= links; i++) known[last = check_link(last, link[i])]
  }
  if (conclusion && !(conclusion in known)) fail("no proof of " conclusion)
}

function check_chains(text, effect,    cases, proof, i) {
  if (sub(/, so these all hold.*/, "", text)) effect = ""
  if (match(text, /, which contradicts /)) {
    effect = substr(text, RSTART + RLENGTH)
    text = substr(text, 1, RSTART - 1)
  }
  cases = split(substr(text, index(text, "if r") + 3), proof, " [|] if ")
  for (i = 1; i <= cases; i++) check_proof(proof[i], effect)
}

function end_puzzle() {
  if (rating == "hint") return
  if (puzzle && (hardest != rating || (empty > 0) != (rating ~ /[+]/))) fail("a wrong ending")
}

BEGIN {
  for (i = 1; i <= 81; i++) {
    row = int((i + 8) / 9)
    column = (i - 1) % 9 + 1
    cell = name[i] = "r" row "c" column
    house[cell, "row"] = row
    house[cell, "column"] = column
    house[cell, "box"] = 3 * int((row - 1) / 3) + int((column + 2) / 3)
  }
  for (i = 1; i <= 81; i++)
    for (j = 1; j <= 81; j++)
      if (sees(name[i], name[j])) peer[name[i], ++peers[i]] = name[j]
}

/^[^ ]*,/ {
  solution[substr($0, 1, 81)] = substr($0, 83)
  next
}

!/^#/ {
  end_puzzle()
  puzzle = $1
  rating = $2 ""
  if (rating == "hint") solution[puzzle] = $NF
  hardest = "0.0"
  empty = 81
  puzzles++
  for (i = 1; i <= 81; i++) {
    answer[name[i]] = substr(solution[puzzle], i, 1)
    for (digit = 1; digit <= 9; digit++)
      if (rating != "hint" || index($(i + 2), digit)) mark[name[i], digit]
      else delete mark[name[i], digit]
  }
  for (i = 1; i <= 81; i++)
    if (substr(puzzle, i, 1) != ".") place(name[i], substr(puzzle, i, 1))
  next
}

{
  if ($2 + 0 > hardest + 0) hardest = sprintf("%.1f", $2)
  if ($2 ~ /[+]/) {
    hardest = hardest "+"
    next
  }
  if (split(substr($0, index($0, ": ") + 2), part, " => ") != 2) fail("no effect")
  check_claims(part[1])
  if (part[1] ~ /if r.c./) check_chains(part[1], part[2])
  effects = split(part[2], effect, " ")
  for (i = 1; i <= effects; i++) take_effect(effect[i])
}

END {
  if (failed) exit 1
  end_puzzle()
  print puzzles
}
