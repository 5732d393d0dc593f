# Follows the output of sdk-rate --explain with a pencil. The lines "puzzle,solution" come
# first. It also follows hints, as hint-steps.awk rewrites them.
#
# It keeps its own marks, and checks that each step changes them, that no step places a wrong digit
# or removes a right one, that the marks are as a step's words say, that each link of a chain holds,
# that a chain proves its effect, and that the steps end in a full grid. It prints the number of
# puzzles, or the first fault.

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

function take_effect(effect, proved,    digit, count, cell, i) {
  digit = substr(effect, length(effect))
  count = split(substr(effect, 1, match(effect, /[<=]/) - 1), cell, ",")
  for (i = 1; i <= count; i++) {
    if (!((cell[i], digit) in mark)) fail(effect " changes nothing")
    if ((effect ~ /=/) != (answer[cell[i]] == digit)) fail(effect " is wrong")
    if (proved && !index(proved, cell[i] substr(effect, match(effect, /[<=]/))))
      fail(effect " is not proved")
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
function check_places(claim,    part, i, digit, list) {
  split(claim, part, / (for|in|is|are) /)
  for (i = 1; i <= 81; i++) {
    if (!lies_in(name[i], part[3])) continue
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
  cells = "r.c.((, | and )r.c.)*"
  if (match(text, "^the only places? for [^.]* (is|are) " cells))
    check_places(substr(text, 1, RLENGTH))
  if (match(text, "^" cells " can hold only [1-9]((, | and )[1-9])*"))
    check_digits(substr(text, 1, RLENGTH))
  if (text ~ /^the only digit left for / && digits_of(substr(text, 25, 4)) != substr(text, 33, 1))
    fail("other digits")
}

# Rubs out the candidates that some literals such as "r1c2<>5 & r1c3<>5" deny, or with `back`,
# pencils them in again.
function suppose(literals, back,    literal, i, cell, digit) {
  for (i = split(literals, literal, " & "); i > 0; i--) {
    cell = substr(literal[i], 1, 4)
    digit = substr(literal[i], 7)
    if (back) mark[cell, digit]
    else if ((cell, digit) in mark) delete mark[cell, digit]
    else fail(literal[i] " cannot be supposed")
  }
}

# Whether a cell lies in some houses, such as "rows 1 and 4".
function lies_in(cell, houses,    kind) {
  kind = substr(houses, 1, index(houses, " ") - 1)
  sub(/e?s$/, "", kind)
  return index(houses, house[cell, kind]) > 0
}

# Checks a locked set within a chain, and returns the literals that it proves.
function check_set(claim,    part, i, digit, cell, inside, proved) {
  if (split(claim, part, / can have | only in /) == 3) {
    for (i = 1; i <= 81; i++) {
      cell = name[i]
      inside = lies_in(cell, part[1]) - lies_in(cell, part[3])
      if (inside > 0 && (cell, part[2]) in mark) fail("other places")
      if (inside < 0) proved = proved " " cell "<>" part[2]
    }
    return proved
  }
  check_claims(claim)
  split(claim, part, / for | can hold only |, and both lie in | in | are /)
  for (i = 1; i <= 81; i++) {
    inside = index(claim, cell = name[i])
    if (claim ~ /^the/ ? !inside : inside || !lies_in(cell, part[3])) continue
    for (digit = 1; digit <= 9; digit++)
      if (!index(part[2], digit) == (claim ~ /^the/)) proved = proved " " cell "<>" digit
  }
  return proved
}

# A candidate is true if the premises deny all the others of its cell or house.
function check_true(premises, literal, group,    word, cell, digit, others, other, i, needed) {
  split(group, word, " ")
  cell = substr(literal, 1, 4)
  digit = substr(literal, 6)
  others = group == "cell" ? digits_of(cell) : places_of(word[1], word[2], digit)
  for (i = split(others, other, ","); i > 0; i--) {
    needed = group == "cell" ? cell "<>" other[i] : other[i] "<>" digit
    if (needed != cell "<>" digit && !index(premises, needed)) fail(literal " needs " needed)
  }
  if (group != "cell" && house[cell, word[1]] != word[2]) fail(literal " is elsewhere")
}

# Whether the premise is one true candidate, which rules this one out.
function rules_out(premise, cell, digit) {
  if (premise !~ /^r.c.=.$/) return 0
  return substr(premise, 6) == digit ? sees(cell, substr(premise, 1, 4)) : index(premise, cell)
}

# Checks what follows an arrow, and returns it without its cause. `inner` holds the inner arguments.
function check_link(premises, link, inner,    cause, proved, literal, i, cell, digit) {
  if (match(link, / [([]/)) {
    cause = substr(link, RSTART + 2, length(link) - RSTART - 2)
    link = substr(link, 1, RSTART - 1)
  }
  if (cause && link ~ /<>/) {
    suppose(premises)
    proved = cause in inner ? check_argument(inner[cause]) : check_set(cause)
    suppose(premises, 1)
  }
  for (i = split(link, literal, " & "); i > 0; i--) {
    cell = substr(literal[i], 1, 4)
    digit = substr(literal[i], length(literal[i]))
    if (!((cell, digit) in mark)) fail(literal[i] " is no candidate")
    if (link ~ /=/) check_true(premises, link, cause)
    else if (!index(proved, literal[i]) && !rules_out(cause ? proved : premises, cell, digit))
      fail(literal[i] " does not follow")
  }
  return link
}

# Checks a case, and returns its assumption and all that it shows to follow.
function check_case(text, inner,    known, branches, branch, links, link, premise, b, i, last) {
  branches = split(text, branch, "; ")
  for (b = 1; b <= branches; b++) {
    links = split(branch[b], link, " -> ")
    if (b == 1) known = link[1] " "
    for (i = split(link[1], premise, " & "); i > 0; i--)
      if (!index(known, premise[i])) fail(premise[i] " is not known")
    last = link[1]
    for (i = 2; i <= links; i++) known = known (last = check_link(last, link[i], inner)) " "
  }
  return known
}

function assumption_of(known) {
  return substr(known, 1, index(known, " ") - 1)
}

function opposite(literal) {
  if (!sub(/=/, "<>", literal)) sub(/<>/, "=", literal)
  return literal
}

# The literals that "So 2 is in r4c3, or else in r4c5, and no cell..." proves, after a loop.
function check_loop(sentence, known,    part, digit, side, i, j, cell, seen, proved) {
  if (known !~ " " assumption_of(known) " $") fail("the loop is open")
  split(sentence, part, ", or else ")
  digit = substr(sentence, 4, 1)
  for (side = 1; side <= 2; side++) {
    for (j = split(cells_in(part[side]), cell, ","); j > 0; j--) {
      if (!index(known, cell[j] (side == 1 ? "=" : "<>") digit)) fail(cell[j] " is not in the loop")
      for (i = 1; i <= 20; i++) seen[peer[cell[j], i], side]
    }
  }
  for (i = 1; i <= 81; i++)
    if ((name[i], 1) in seen && (name[i], 2) in seen) proved = proved " " name[i] "<>" digit
  return proved
}

# Each choice that the first sentence of an argument offers must be among the assumptions.
function check_choices(sentence, assumptions,    cell, i, digit, digits) {
  check_claims(sentence)
  digits = sentence ~ /^the/ ? substr(sentence, index(sentence, " for ") + 5, 1) : substr(sentence, 5)
  for (i = split(cells_in(sentence), cell, ","); i > 0; i--) {
    for (digit = 1; digit <= 9; digit++) {
      if (!index(digits, digit)) continue
      if (!index(assumptions, cell[i] "=" digit)) fail("a case is missing")
      if (sentence ~ /or is not/ && !index(assumptions, cell[i] "<>" digit)) fail("a case is missing")
    }
  }
}

# Moves each inner argument of a text into `inner`, and leaves its number in the brackets.
function take_inner(text, inner,    outer, depth, count, before, bracket) {
  while (match(text, /[][]/)) {
    before = substr(text, 1, RSTART - 1)
    bracket = substr(text, RSTART, 1)
    text = substr(text, RSTART + 1)
    if (depth == 0) outer = outer before "[" (++count) "]"
    depth += bracket == "[" ? 1 : -1
    if (depth != 1 || bracket == "]") inner[count] = inner[count] before (depth ? bracket : "")
  }
  return outer text
}

# Checks an argument by chains, and returns the literals that it proves.
function check_argument(text,    inner, sentences, sentence, s, cases, known, denied, fact, assumptions) {
  split("", inner)
  sentences = split(take_inner(text, inner), sentence, /[.] /)
  for (s = 1; s <= sentences; s++) {
    if (sentence[s] ~ /^[Ii]f r.c./) known[++cases] = check_case(substr(sentence[s], 4), inner)
    if (sentence[s] ~ /^So /) fact = fact check_loop(sentence[s], known[1])
  }
  if (fact) return fact
  fact = substr(sentence[sentences], match(sentence[sentences], /r.c. is (not )?.$/))
  sub(/ is not /, "<>", fact)
  sub(/ is /, "=", fact)
  if (sentence[1] ~ /^if /) {
    if (fact != opposite(assumption_of(known[1]))) fail("the start is not denied")
    denied = sentence[2] ~ /^But / ? substr(sentence[2], 5, 6) : fact
    if (!index(known[1], denied) || !index(known[1], opposite(denied))) fail("no contradiction")
    return fact
  }
  for (s = 1; s <= cases; s++) {
    if (!index(known[s], fact)) fail("no proof of " fact)
    assumptions = assumptions " " assumption_of(known[s])
  }
  check_choices(sentence[1], assumptions)
  return fact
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
  sub(/^(type [^:]*|Skyscraper|Two-String Kite|Turbot Fish|W-Wing): /, "", part[1])
  proved = ""
  if (part[1] ~ / -> /) proved = " " check_argument(part[1])
  else check_claims(part[1])
  effects = split(part[2], effect, " ")
  for (i = 1; i <= effects; i++) take_effect(effect[i], proved)
}

END {
  if (failed) exit 1
  end_puzzle()
  print puzzles
}
