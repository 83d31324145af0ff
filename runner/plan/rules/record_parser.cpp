#include "runner/plan/rules/record_parser.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

constexpr size_t max_instance_bytes = size_t{256} << 20;

class RecordParser final : public InstanceParser {
 public:
  explicit RecordParser(std::string_view records)
      : are_lines_(records == "lines"), are_files_(records == "files") {}

  size_t max_line_bytes() const override { return max_instance_bytes; }

  // The shape of a board may lie in its indentation.
  bool keeps_spaces() const override { return !are_lines_; }

  void take_line(std::string_view line, uint64_t number, InstanceList& out) override {
    const bool is_blank = line.find_first_not_of(" \t") == std::string_view::npos;
    if (is_blank && !are_files_) return finish(out);
    if (are_lines_) return out.add(line, number);
    if (text_.empty()) first_line_ = number;
    if (text_.size() + line.size() > max_instance_bytes) {
      throw LineError(first_line_, fmt::format("this instance is larger than the limit of {} MiB",
                                               max_instance_bytes >> 20));
    }
    text_.append(line).push_back('\n');
  }

  void finish(InstanceList& out) override {
    if (text_.find_first_not_of(" \t\n") != std::string::npos) out.take(text_, first_line_);
  }

 private:
  bool are_lines_, are_files_;
  std::string text_;
  uint64_t first_line_ = 0;
};

}  // namespace

std::unique_ptr<InstanceParser> make_record_parser(std::string_view records) {
  return std::make_unique<RecordParser>(records);
}

}  // namespace puzzlebench
