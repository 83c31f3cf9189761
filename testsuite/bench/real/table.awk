# Prints what ../figures.awk has read as Markdown tables: medians and their ratios for each program,
# then the geometric mean, the median and the worst of each ratio.

function is_measured(table, column) {
  if (column == "peer")
    return (table, "gcc") in measured && (table, "clang") in measured
  return (table, column) in measured
}

# Puts in SHOWN those of the columns and quotients in LIST that were measured. Returns how many.
function choose(table, list, shown,    all, total, i, parts, last, n) {
  total = split(list, all, " ")
  for (i = 1; i <= total; i++) {
    last = split(all[i], parts, "/")
    if (is_measured(table, parts[1]) && is_measured(table, parts[last]))
      shown[++n] = all[i]
  }
  return n
}

# Sorts each quotient's values in a cell of the table `summary`, under the name of their own table.
function collect_ratios(table, quotient,    row, value) {
  for (row = 1; row <= row_count[table]; row++) {
    value = ratio(table, row_names[table, row], quotient)
    if (value > 0)
      add("summary", table, quotient, value)
  }
}

# A summary of only some of the programs would mislead, so there is none.
function summary(table, quotient, statistic,    cell, n) {
  cell = "summary" SUBSEP table SUBSEP quotient
  n = row_count[table]
  if (count[cell] != n)
    return ABSENT
  if (statistic == "geometric mean")
    return geometric_mean(table, quotient)
  if (statistic == "median")
    return median_ratio(table, quotient)
  return figures[cell, table == "run" ? 1 : n]
}

function cell_value(table, name, column, unit,    value) {
  if (column ~ /\//)
    return ratio(table, name, column)
  value = median(table, name, column)
  return value > 0 ? value / unit : value
}

function print_row(title, texts, shown, n,    c) {
  printf "| %-32s |", title
  for (c = 1; c <= n; c++)
    printf " %" (length(shown[c]) > 7 ? length(shown[c]) : 7) "s |", texts[c]
  print ""
}

function print_heading(heading, shown, n,    c, rules) {
  print ""
  print_row(heading, shown, shown, n)
  for (c = 1; c <= n; c++)
    rules[c] = "--:"
  print_row("---", rules, shown, n)
}

function print_summaries(table, shown, n,    statistics, s, c, texts) {
  for (c = 1; c <= n; c++)
    if (shown[c] ~ /\//)
      collect_ratios(table, shown[c])
  split("geometric mean,median,worst", statistics, ",")
  for (s = 1; s in statistics; s++) {
    for (c = 1; c <= n; c++)
      texts[c] = format(summary(table, shown[c], statistics[s]))
    print_row(statistics[s], texts, shown, n)
  }
}

function print_table(table, heading, unit, list,    shown, n, row, name, c, texts) {
  n = choose(table, list, shown)
  if (!n)
    return
  print_heading(heading, shown, n)
  for (row = 1; row <= row_count[table]; row++) {
    name = row_names[table, row]
    for (c = 1; c <= n; c++)
      texts[c] = format(cell_value(table, name, shown[c], unit))
    print_row(titles[name], texts, shown, n)
  }
  if (shown[n] ~ /\//)
    print_summaries(table, shown, n)
}

END {
  printf "%d threads on %d cores (%s); the median of %d round%s.\n", about["threads"],
    about["cores"], about["processor"], about["rounds"], about["rounds"] == 1 ? "" : "s"
  print_table("run", "Run time, ms", 1000, "lite drop-in gcc clang gcc/lite peer/lite gcc/drop-in")
  print_table("compile", "Compile time, s", 1, "lite gcc clang lite/gcc")
  print_table("size", "Code and data, kB", 1024, "lite gcc clang lite/gcc")
  exit status
}
