#include "runner/tests/workbench.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <chrono>
#include <sstream>
#include <thread>

#include "core/base/files.hpp"
#include "core/base/spawn.hpp"

namespace puzzlebench {

namespace fs = std::filesystem;

std::ostream& operator<<(std::ostream& stream, const Finished& finished) {
  return stream << "status " << finished.status << '\n' << finished.out << finished.err;
}

void Workbench::SetUp() {
  prctl(PR_SET_CHILD_SUBREAPER, 1);  // Whatever outlives the program becomes this test's child.
  std::string pattern = fs::temp_directory_path() / "puzzlebench-test-XXXXXX";
  ASSERT_NE(mkdtemp(pattern.data()), nullptr);
  folder_ = pattern;
  fs::current_path(folder_);
  setenv("P", program.c_str(), 1);
}

void Workbench::TearDown() {
  EXPECT_TRUE(eventually([] { return waitpid(-1, nullptr, WNOHANG) < 0; })) << "a process is left";
  fs::current_path(folder_.parent_path());
  fs::remove_all(folder_);
}

void Workbench::write(const std::string& path, std::string_view content) {
  fs::create_directories(fs::absolute(path).parent_path());
  write_file(path, content);
}

std::string Workbench::read(const std::string& path) { return read_file(path, size_t{1} << 30); }

Finished Workbench::puzzlebench(const Words& arguments, std::string_view input) {
  write(".stdin", input);
  const Descriptor file(open(".stdin", O_RDONLY | O_CLOEXEC));
  Words command{program};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return finish(start(command, file.get()));
}

Finished Workbench::shell(const std::string& line) { return finish(start({"bash", "-c", line})); }

pid_t Workbench::start(const Words& command, int input) {
  constexpr int fresh = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const Descriptor out(open(".stdout", fresh, 0666));
  const Descriptor err(open(".stderr", fresh, 0666));
  return Launch{command, input >= 0 ? input : nothing.get(), out.get(), err.get()}.start();
}

Finished Workbench::finish(pid_t process) {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(".stdout"),
          read(".stderr")};
}

std::string Workbench::generate(const std::string& puzzle, const std::string& family, int count) {
  const Finished made =
      puzzlebench({"generate", puzzle, "--family", family, "--count", std::to_string(count)});
  EXPECT_EQ(made.status, 0) << made;
  return made.out;
}

nlohmann::json Workbench::json_report(const std::string& directory) {
  return nlohmann::json::parse(puzzlebench({"report", directory, "--format", "json"}).out);
}

bool Workbench::eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

nlohmann::json result_of(const nlohmann::json& report, const std::string& strategy) {
  for (const nlohmann::json& result : report.at("results")) {
    if (result.at("strategy") == strategy) return result;
  }
  throw std::runtime_error("the report has no result for " + strategy);
}

Words failures_of(const nlohmann::json& report) {
  Words failures;
  for (const nlohmann::json& failure : report.at("failures")) {
    failures.push_back(fmt::format("{} {} {}", failure.at("strategy").get<std::string>(),
                                   failure.at("instance").get<uint64_t>(),
                                   failure.at("kind").get<std::string>()));
  }
  return failures;
}

}  // namespace puzzlebench
