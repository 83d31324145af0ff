# usage: awk -f check_model.awk FORMULA ANSWER
# Exits with 0 if the answer's literals satisfy the DIMACS formula, or else with 1 and the reason.
# The literals are on lines that start with "v", or on lines of numbers alone.

FILENAME == ARGV[1] {
  if ($1 == "%") ended = 1  # As in the SATLIB collection.
  if (ended || $1 ~ /^[cp]/) next
  for (i = 1; i <= NF; i++) formula[++length_of_formula] = $i + 0
  next
}

$1 == "v" || $1 ~ /^-?[0-9]+$/ {
  for (i = 1; i <= NF; i++) if ($i + 0 != 0) is_true[$i + 0] = 1
}

END {
  for (literal in is_true) {
    if (literal + 0 > 0 && (-literal) in is_true) refuse("variable " literal " is both true and false")
  }
  if (formula[length_of_formula] != 0) formula[++length_of_formula] = 0
  for (i = 1; i <= length_of_formula; i++) {
    if (formula[i] != 0) {
      if (formula[i] in is_true) satisfied = 1
      continue
    }
    clause++
    if (!satisfied) refuse("clause " clause " is false")
    satisfied = 0
  }
}

function refuse(reason) {
  print reason
  exit 1
}
