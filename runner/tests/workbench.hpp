// A scratch folder in which a test runs the real program, as a user would.
#pragma once

#include <gmock/gmock.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/base/descriptor.hpp"

namespace puzzlebench {

using Words = std::vector<std::string>;

inline const std::string build_dir = PUZZLEBENCH_BUILD_DIR;
inline const std::string source_dir = PUZZLEBENCH_SOURCE_DIR;
inline const std::string program = build_dir + "/bin/puzzlebench";

// See faulty/misbehaviour.hpp.
inline const std::string faulty_plugin = build_dir + "/tests/plugins/faulty.so";
inline const std::string faulty_program = build_dir + "/tests/plugins/faulty-program";

struct Finished {
  int status;  // As a shell gives it: 128 + N after signal N.
  std::string out, err;
};

std::ostream& operator<<(std::ostream& stream, const Finished& finished);

// The scratch folder is the current directory during the test. The test fails if any process
// that was started in it is left at the end.
class Workbench : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  static void write(const std::string& path, std::string_view content);
  static std::string read(const std::string& path);

  // Runs puzzlebench with these arguments.
  static Finished puzzlebench(const Words& arguments, std::string_view input = "");

  // Runs a line of bash, in which $P is puzzlebench.
  static Finished shell(const std::string& line);

  // For a test that has to act while the program runs. Only one may run at a time.
  static pid_t start(const Words& command, int input = -1);
  static Finished finish(pid_t process);

  // The output of `puzzlebench generate`, which has to succeed.
  static std::string generate(const std::string& puzzle, const std::string& family, int count);

  static nlohmann::json json_report(const std::string& directory);

  // Polls until the condition holds; false if it has not after a long while.
  static bool eventually(const std::function<bool()>& condition);

 private:
  std::filesystem::path folder_;
};

std::vector<std::string> lines_of(const std::string& text);

// The entry of a JSON report's `results` for that strategy, on the first corpus that has it.
nlohmann::json result_of(const nlohmann::json& report, const std::string& strategy);

// A report's failures as "strategy instance kind".
Words failures_of(const nlohmann::json& report);

}  // namespace puzzlebench
