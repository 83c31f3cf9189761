# Turns compare's lines (table, row, column, figure) into Markdown tables of medians and ratios.

{
  if (!(($1, $2) in seen))
    titles[$1, ++row_count[$1]] = $2
  seen[$1, $2]
  cell = $1 SUBSEP $2 SUBSEP $3
  if ($4 == "failed") {
    failed[cell]
    status = 1
    next
  }
  # Each cell's figures are kept sorted.
  for (i = ++count[cell]; i > 1 && figures[cell, i - 1] > $4 + 0; i--)
    figures[cell, i] = figures[cell, i - 1]
  figures[cell, i] = $4 + 0
}

# The median, or -1 if there is none.
function median(table, title, column,    cell) {
  cell = table SUBSEP title SUBSEP column
  return cell in failed || !(cell in count) ? -1 : figures[cell, int((count[cell] + 1) / 2)]
}

function fastest_peer(table, title,    gcc, clang) {
  gcc = median(table, title, "gcc")
  clang = median(table, title, "clang")
  return gcc < 0 || (clang >= 0 && clang < gcc) ? clang : gcc
}

function format(value) {
  return value < 0 ? "failed" : sprintf(value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%.0f", value)
}

function print_table(table, heading, unit, with_ratios,
                     rows, all, shown, ours, n, m, c, r, title, peer, own, logs, rated) {
  rows = row_count[table]
  if (!rows)
    return
  for (c = 1; c <= split(column_list, all, " "); c++) {
    if (all[c] != "serial" || table == "kernel")
      shown[++n] = all[c]
    if (with_ratios && all[c] ~ /^(lite|drop-in)$/ && column_list ~ /gcc|clang/)
      ours[++m] = all[c]
  }

  printf "\n| %-30s |", heading
  for (c = 1; c <= n; c++) printf " %7s |", shown[c]
  for (c = 1; c <= m; c++) printf " %12s |", "peer/" ours[c]
  printf "\n|--------------------------------|"
  for (c = 1; c <= n + m; c++) printf c <= n ? "--------:|" : "-------------:|"

  for (r = 1; r <= rows; r++) {
    title = titles[table, r]
    printf "\n| %-30s |", title
    for (c = 1; c <= n; c++) printf " %7s |", format(median(table, title, shown[c]) / unit)
    peer = fastest_peer(table, title)
    for (c = 1; c <= m; c++) {
      own = median(table, title, ours[c])
      printf " %12s |", (own > 0 && peer > 0 ? sprintf("%.2f", peer / own) : "")
      if (own > 0 && peer > 0) {
        logs[c] += log(peer / own)
        rated[c]++
      }
    }
  }

  if (m) {
    printf "\n| %-30s |", "geometric mean"
    for (c = 1; c <= n; c++) printf " %7s |", ""
    for (c = 1; c <= m; c++)
      printf " %12s |", (rated[c] == rows ? sprintf("%.2f", exp(logs[c] / rated[c])) : "")
  }
  print ""
}

END {
  cell = "machine" SUBSEP titles["machine", 1] SUBSEP "gcc"
  if (cell in count)
    printf "One %s takes %.0f ns (%.0f to %.0f over the runs)\n", titles["machine", 1],
      median("machine", titles["machine", 1], "gcc"), figures[cell, 1], figures[cell, count[cell]]
  print_table("overhead", "Overhead, ns", 1, 1)
  print_table("kernel", "Kernel, ms", 1e6, 1)
  print_table("allocations", "Heap allocations, each", 1, 0)
  print_table("memory", "Peak memory, MB", 1024, 0)
  exit status
}
