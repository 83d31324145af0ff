// A libFuzzer target for the reader of answers. The first byte picks the puzzle, the task and the
// wording. Each later byte from 0x80 up stands for an instance or a true answer, which the fuzzer
// could never guess. Any output must give each instance an answer that fits its slot. Appending a
// false "no solution" must never go unnoticed where every instance was solved.
#include <cstdlib>

#include "core/answers/answer_reader.hpp"
#include "core/base/input_error.hpp"
#include "core/base/line_reader.hpp"
#include "runner/settings/values.hpp"

namespace {

using namespace puzzlebench;

struct Example {
  const char* puzzle;
  std::vector<std::string> instances, answers;
};

const std::vector<Example>& examples() {
  const std::string grid =
      "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
  static const std::vector<Example> all{
      {"sudoku",
       {std::string(27, '.') + grid.substr(27), "11" + std::string(79, '.'), grid,
        std::string(81, '.'), "12.........4..21"},
       {grid, grid.substr(0, 9), "4 5 6 | 7 8 9 | 1 2 3", "1243431221343421"}},
      {"minesweeper",
       {"4 2 1\n1..0\n1..0\n", "1 1 0\n.\n", "2 1 2\n1.\n", "2 2 0\n..\n..\n"},
       {"1*.0\n1..0\n", "....\n.*..\n", "0.5 0.5\n0.5 0.5\n", "solutions 2"}},
      {"roads", {"###\n##.\n", "#\n", "##\n##\n"}, {"##X\n##.\n", "X", "##,##"}}};
  return all;
}

void require(bool holds) {
  if (!holds) std::abort();
}

// True if all instances have a true solution, and nothing else is amiss.
bool solves_all(const Example& example, const Question& question, const Wording& wording,
                const std::string& output) {
  AnswerReader reader(*question.puzzle, question.task, question.limit, wording);
  for (const std::string& instance : example.instances) reader.await(instance);
  LineReader lines(InputFile::of_text(output, "output"), AnswerReader::max_line_bytes(0));
  do {
    while (const auto line = lines.next()) reader.take_line(*line);
  } while (lines.fill());
  reader.finish();
  require(reader.answered() == example.instances.size());
  bool is_right = !reader.extra() && question.task == "solve";
  for (size_t i = 0; i < example.instances.size(); ++i) {
    const Answer& answer = reader.answer(i);
    require((answer.kind == Answer::Kind::claim) == answer.problem.empty());
    const size_t slot_size = question.slot_size(example.instances[i]);
    if (answer.kind != Answer::Kind::claim || answer.text.empty()) {
      is_right = false;
      continue;
    }
    require(question.analysis != nullptr ? answer.text.size() < slot_size
                                         : answer.text.size() == slot_size);
    is_right = is_right && !question.puzzle->find_fault(example.instances[i], answer.text);
  }
  return is_right;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  if (size == 0) return 0;
  const Example& example = examples()[data[0] % examples().size()];
  const Puzzle& puzzle = find_puzzle(example.puzzle);
  const auto& tasks = puzzle.facts().tasks;
  const Question question = make_question(puzzle, tasks[data[0] / 4 % tasks.size()], {});
  Wording wording{.lines = {{"none", Statement::no_solution}}};
  if ((data[0] & 0x40) != 0) wording.silence = Statement::no_solution;
  if ((data[0] & 0x80) != 0) {
    wording.match = [](std::string_view line) {
      return line.find('?') != std::string_view::npos ? Statement::gave_up : Statement::none;
    };
  }
  std::string output;
  for (const uint8_t byte : std::span(data, size).subspan(1)) {
    const std::vector<std::string>& texts = byte < 0xA0 ? example.instances : example.answers;
    const bool is_text = byte >= 0x80 && byte < 0xC0;
    output += is_text ? texts[byte % texts.size()] : std::string(1, static_cast<char>(byte));
  }
  if (solves_all(example, question, wording, output)) {
    require(!solves_all(example, question, wording, output + "\nnone\n"));
  }
  return 0;
} catch (const InputError&) {
  return 0;  // It is no text.
}
