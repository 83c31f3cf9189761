# Reads figures.tsv for table.awk and chart.awk. A line is `about KEY VALUE`, or one measurement:
# table, kind, name, title, column, figure, and any round trips that were measured next to it.

BEGIN {
  FS = "\t"
  ABSENT = -1
  FAILED = -2
  CUT_OFF = -3
}

$1 == "about" {
  about[$2] = $3
  next
}

{
  if (!(($1, $3) in listed))
    row_names[$1, ++row_count[$1]] = $3
  listed[$1, $3]
  kinds[$3] = $2
  titles[$3] = $4
  measured[$1, $5]
  if ($6 == "failed") {
    verdict[$1, $3, $5] = FAILED
    status = 1
  } else if ($6 == "cut-off") {
    verdict[$1, $3, $5] = CUT_OFF
  } else {
    add($1, $3, $5, $6)
    if ($1 == "overhead" && $7 > 0) {
      add("machine", "round-trip", "", ($7 + $8) / 2)
      if ($3 == "parallel" || $3 == "barrier")
        add_in_round_trips($3, $5, $6 / (($7 + $8) / 2))
    }
  }
}

function add_in_round_trips(name, column, trips) {
  if (!(("trips", name) in listed))
    row_names["trips", ++row_count["trips"]] = name
  listed["trips", name]
  measured["trips", column]
  add("trips", name, column, trips)
}

# Each cell's figures are kept sorted.
function add(table, name, column, figure,    cell, i) {
  cell = table SUBSEP name SUBSEP column
  for (i = ++count[cell]; i > 1 && figures[cell, i - 1] > figure + 0; i--)
    figures[cell, i] = figures[cell, i - 1]
  figures[cell, i] = figure + 0
}

# The median, or one of the negative constants.
function median(table, name, column,    cell) {
  cell = table SUBSEP name SUBSEP column
  if (cell in verdict)
    return verdict[cell]
  return cell in count ? figures[cell, int((count[cell] + 1) / 2)] : ABSENT
}

# A column's median, where `peer` is the faster of gcc and clang.
function figure_of(table, name, column,    gcc, clang) {
  if (column != "peer")
    return median(table, name, column)
  gcc = median(table, name, "gcc")
  clang = median(table, name, "clang")
  return gcc < 0 || (clang >= 0 && clang < gcc) ? clang : gcc
}

# A quotient of two columns, named like `peer/lite`. It is 0 if only the second was cut off.
function ratio(table, name, quotient,    columns, above, below) {
  split(quotient, columns, "/")
  above = figure_of(table, name, columns[1])
  below = figure_of(table, name, columns[2])
  if (above > 0 && below == CUT_OFF)
    return 0
  return above > 0 && below > 0 ? above / below : ABSENT
}

function geometric_mean(table, quotient,    row, value, logs) {
  for (row = 1; row <= row_count[table]; row++) {
    value = ratio(table, row_names[table, row], quotient)
    if (value <= 0)
      return ABSENT
    logs += log(value)
  }
  return row > 1 ? exp(logs / (row - 1)) : ABSENT
}

# Of the rows' ratios, which it sorts in a cell of their own.
function median_ratio(table, quotient,    row, cell, n) {
  cell = "ratios" SUBSEP table SUBSEP quotient
  n = row_count[table]
  count[cell] = 0
  for (row = 1; row <= n; row++)
    add("ratios", table, quotient, ratio(table, row_names[table, row], quotient))
  if (figures[cell, 1] <= 0)
    return ABSENT
  return (figures[cell, int((n + 1) / 2)] + figures[cell, int(n / 2) + 1]) / 2
}

function format(value) {
  if (value < 0)
    return value == FAILED ? "failed" : value == CUT_OFF ? "cut off" : ""
  return sprintf(value < 10 ? "%.2f" : value < 100 ? "%.1f" : "%.0f", value)
}
