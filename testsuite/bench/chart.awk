# Draws each row's speed-up over the faster peer as SVG, on a logarithmic axis. The background is
# left clear, and the colours are ones that can be read on white and on black.

BEGIN {
  WIDTH = 760
  LEFT = 236
  RIGHT = 716
  TOP = 78
  LINE = 19
  GREY = "#7b838d"
  FASTER = "#2f8fdd"
  SLOWER = "#e0662f"
}

function x_of(speed_up) {
  return LEFT + (RIGHT - LEFT) * log(speed_up / lowest) / log(highest / lowest)
}

function text(x, y, words, attributes) {
  printf "<text x=\"%.1f\" y=\"%d\" %s>%s</text>\n", x, y, attributes, words
}

# Widens the axis, by powers of two, to hold a table's rows. Returns their height.
function fit(table,    row, value) {
  for (row = 1; row <= row_count[table]; row++) {
    value = ratio(table, row_names[table, row], "peer/lite")
    while (value > highest)
      highest *= 2
    while (value > 0 && value < lowest)
      lowest /= 2
  }
  return row_count[table] ? (row_count[table] + 2) * LINE : 0
}

function draw_axis(height,    tick) {
  for (tick = lowest; tick <= highest; tick *= 2) {
    printf "<path d=\"M%.1f %dV%d\" stroke=\"%s\" opacity=\"%s\"/>\n", x_of(tick), TOP - 12,
      height - LINE, GREY, tick == 1 ? 1 : 0.2
    text(x_of(tick), TOP - 18, tick "×", "text-anchor=\"middle\"")
  }
}

function draw_row(name, value, y,    from, to) {
  text(LEFT - 12, y, titles[name], "text-anchor=\"end\"")
  if (value <= 0)
    return
  from = x_of(value < 1 ? value : 1)
  to = x_of(value < 1 ? 1 : value)
  printf "<rect x=\"%.1f\" y=\"%d\" width=\"%.1f\" height=\"13\" rx=\"2\" fill=\"%s\"/>\n", from,
    y - 11, to - from + 1, value < 1 ? SLOWER : FASTER
  text(to + 6, y, format(value), "font-weight=\"600\"")
}

function draw_table(table, heading,    row) {
  if (!row_count[table])
    return
  text(LEFT - 12, y += LINE, heading, "text-anchor=\"end\" font-weight=\"700\"")
  for (row = 1; row <= row_count[table]; row++)
    draw_row(row_names[table, row], ratio(table, row_names[table, row], "peer/lite"), y += LINE)
  y += LINE
}

END {
  lowest = 0.5
  highest = 2
  height = TOP + fit("overhead") + fit("kernel") + fit("program")
  printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" width=\"%d\"" \
    " role=\"img\" font-family=\"system-ui, sans-serif\" font-size=\"13\" fill=\"%s\">\n",
    WIDTH, height, WIDTH, GREY
  title = "omp-lite's speed, relative to the faster of GCC and Clang"
  print "<title>" title "</title>"
  text(WIDTH / 2, 18, title, "text-anchor=\"middle\" font-size=\"16\" font-weight=\"700\"")
  text(WIDTH / 2, 37, about["threads"] " threads on " about["cores"] " cores; higher is better",
    "text-anchor=\"middle\"")
  draw_axis(height)
  y = TOP - LINE + 4
  draw_table("overhead", "Overheads")
  draw_table("kernel", "Kernels")
  draw_table("program", "Whole programs")
  print "</svg>"
}
