// Instances and answers as streams of text: what `generate` and `solve` write.
#pragma once

#include <string>
#include <string_view>

namespace puzzlebench {

// Whether canonical text is rows, as opposed to a single line.
inline bool has_rows(std::string_view instance) { return instance.ends_with('\n'); }

// Appends an instance or answer as whole lines, after a blank line if `set_apart`.
inline void append_record(std::string& out, std::string_view record, bool set_apart) {
  if (set_apart) out += '\n';
  out += record;
  if (!record.ends_with('\n')) out += '\n';
}

enum class AnswerForm {
  count,    // One line with a number.
  witness,  // Exactly as many bytes as the slot has.
  marks,    // An analysis with a mark for each cell: as a witness, but for the NUL that ends it.
  result,   // Any other analysis: lines up to a blank one.
};

inline AnswerForm answer_form(std::string_view task) {
  if (task == "count") return AnswerForm::count;
  if (task == "deduce") return AnswerForm::marks;
  return task == "solve" ? AnswerForm::witness : AnswerForm::result;
}

}  // namespace puzzlebench
