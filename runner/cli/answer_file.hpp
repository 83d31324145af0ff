// For `check`: reads instances, and the answers to them from a file of their own.
#pragma once

#include <deque>
#include <exception>

#include "core/answers/answer_reader.hpp"
#include "runner/engine/chunk_source.hpp"

namespace puzzlebench {

struct CheckItem {
  Chunk chunk;
  InstanceList answers;  // For each instance, the text of its witness and the line of its answer.
  Claims claims{.strategy = "the answer"};
};

class AnswerFile {
 public:
  // The question and the instances outlive this.
  AnswerFile(const std::string& path, const Question& question,
             const std::vector<std::string>& no_solution_lines, FileSequence& instances);

  const std::string& name() const { return name_; }
  uint64_t instances() const { return instances_read_; }

  // About that many instances, with their answers. False after the last.
  bool read(CheckItem& item, size_t size);

  // Where an answer is left over, once all have been read.
  std::optional<uint64_t> extra_line() const;

 private:
  void open_next();
  void read_ahead(size_t size);
  void read_answers(size_t wanted);

  const Question& question_;
  FileSequence& files_;
  std::vector<std::string> paths_;  // A folder's or a pattern's files are read one after another.
  size_t opened_ = 0;
  std::string name_;
  std::optional<LineReader> lines_;
  std::unique_ptr<AnswerSource> reader_;
  size_t reach_;  // How far an answer may be from its instance, when others are missing.
  std::deque<Chunk> ahead_;
  InstanceList spare_;               // Only for its buffers.
  std::exception_ptr bad_instance_;  // It is thrown once those before it have been judged.
  uint64_t instances_read_ = 0;
  size_t max_line_bytes_ = 0;
  bool has_more_instances_ = true, has_ended_ = false;
};

}  // namespace puzzlebench
