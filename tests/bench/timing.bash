# The stopwatch of tests/bench/run, and the peers that it races.

: "${work:?a scratch folder}"

wanted() {
  [[ $1 =~ ${ONLY-.} ]]
}

describe_machine() {
  sdk-solve --version
  if [[ -r /proc/cpuinfo ]]; then sed -n 's/^model name.*: //p' /proc/cpuinfo | sort -u; fi
  printf '\n%-24s %12s   %s\n' row 'µs each' 'peers: µs each (their time over ours)'
}

# Runs several commands in turn, RUNS times over, and prints a row with the best time of each.
# Operands: the row's name, then a name, a number of items and a command for each; ours is first.
stopwatch() {
  local row=$1 TIMEFORMAT=%3R run i status
  shift
  local entries=("$@")
  for ((run = 0; run < ${RUNS-3}; run++)); do
    for ((i = 0; i < $#; i += 3)); do
      printf '%s %s ' "${entries[i]}" "${entries[i + 1]}"
      status=0
      { time eval "${entries[i + 2]}" >/dev/null 2>"$work/errors"; } 2>&1 || status=$?
      if ((status > 1)); then # 1 is a failed board, which some rows expect
        echo "failed: ${entries[i + 2]}" | cat - "$work/errors" >&2
        exit 2
      fi
    done
  done | awk -v row="$row" '
    !($1 in best) { names[++count] = $1; best[$1] = 1e6 * $3 / $2 }
    1e6 * $3 / $2 < best[$1] { best[$1] = 1e6 * $3 / $2 }
    function show(x) { return sprintf(x < 1 ? "%.3f" : x < 100 ? "%.2f" : "%.0f", x) }
    END {
      ours = best[names[1]]
      printf "%-24s %11s ", row, show(ours)
      for (i = 2; i <= count; i++)
        printf "  %s %s (%.2fx)", names[i], show(best[names[i]]), ours ? best[names[i]] / ours : 0
      print ""
    }'
}

# Lists "NAME COMMAND..." for each of the user's peers that does the job $1.
peers() {
  [[ -z ${PEERS-} ]] || sed -n "s/^$1 \{1,\}//p" "$PEERS"
}

has_qqwing() {
  command -v qqwing >/dev/null
}

# race ROW JOB FILE COMMAND...: the command and the job's peers, each on the file. ITEMS overrides
# the number of boards. qqwing is too slow for a whole file, and gets a sample.
race() {
  local row=$1 job=$2 file=$3 items name command
  shift 3
  items=${ITEMS-$(sdk-check --distinct --report "$file" | wc -l || true)}
  local entries=(ours "$items" "$* $file")
  while read -r name command; do
    entries+=("$name" "$items" "$command $file")
  done < <(peers "$job")
  if [[ $job == solve ]] && has_qqwing; then
    awk -v step=$((items / 200 + 1)) 'NR % step == 0' "$file" >"$work/sample"
    entries+=(qqwing "$(wc -l <"$work/sample")" "qqwing --solve --one-line <$work/sample")
  elif [[ $job == level ]] && has_qqwing; then
    entries+=(qqwing 50 'qqwing --generate 50 --difficulty easy --one-line')
  fi
  stopwatch "$row" "${entries[@]}"
}

# generating ROW JOB N COMMAND...: the same for commands that take a number. Peers make fewer.
generating() {
  local row=$1 job=$2 items=$3 name command
  shift 3
  local entries=(ours "$items" "$* $items")
  while read -r name command; do
    entries+=("$name" $((items / 100)) "$command $((items / 100))")
  done < <(peers "$job")
  stopwatch "$row" "${entries[@]}"
}

# compare ROW ITEMS SCRIPT [NAME SCRIPT]: a line of shell, perhaps beside another.
compare() {
  stopwatch "$1" ours "$2" "$3" ${4+"$4" "$2" "$5"}
}
