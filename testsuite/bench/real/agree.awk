# Succeeds if two files have the same words, and at least one. Numbers may differ by the fraction
# `tolerance`. One that is not finite agrees with nothing.

function is_number(word) {
  return word ~ /^[-+]?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?$/
}

function agree(expected, found) {
  if (is_number(expected) && is_number(found))
    return (expected - found) ^ 2 <= (tolerance * expected) ^ 2
  return expected "" == found "" && tolower(found) !~ /^[-+]?(nan|inf|infinity)$/
}

{
  for (i = 1; i <= NF; i++)
    words[FILENAME, ++count[FILENAME]] = $i
}

END {
  if (!count[ARGV[1]] || count[ARGV[1]] != count[ARGV[2]])
    exit 1
  for (i = 1; i <= count[ARGV[1]]; i++)
    if (!agree(words[ARGV[1], i], words[ARGV[2], i]))
      exit 1
}
