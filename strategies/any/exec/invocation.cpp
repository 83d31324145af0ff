#include "strategies/any/exec/invocation.hpp"

#include <sys/stat.h>

#include <filesystem>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "core/base/placeholders.hpp"

namespace puzzlebench::exec {
namespace {

// An answer that an earlier start left there must not pass for a new one.
void make_empty(const std::string& folder) {
  if (folder.empty()) throw InputError("there is no folder for temporary files; see TMPDIR");
  std::error_code absent;
  std::filesystem::remove_all(folder, absent);
  if (mkdir(folder.c_str(), S_IRWXU) != 0) throw_system_error(folder);
}

}  // namespace

Invocation::Invocation(const std::vector<std::string>& command, std::string_view input,
                       const std::string& folder) {
  bool is_folder_ready = false;
  const auto value_of = [&](std::string_view name, std::string_view rest) {
    names_input |= name != output_placeholder;
    if (name == instance_placeholder) {
      return std::string(input.substr(0, input.find_last_not_of('\n') + 1));
    }
    if (!std::exchange(is_folder_ready, true)) make_empty(folder);
    std::string path = folder + '/' + std::string(name);
    const std::string file = path + std::string(extension_at_start(rest));
    if (name == input_placeholder) write_file(file, input);
    if (name == output_placeholder) output_file = file;
    return path;
  };
  for (const std::string& word : command) {
    words.push_back(fill_placeholders(
        word, {input_placeholder, output_placeholder, instance_placeholder}, value_of));
  }
}

}  // namespace puzzlebench::exec
