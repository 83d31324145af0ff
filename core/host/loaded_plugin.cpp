#include "core/host/loaded_plugin.hpp"

#include <dlfcn.h>

#include <array>
#include <stdexcept>

namespace puzzlebench {
namespace {

void require(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

std::string explain_missing_entry(void* library) {
  for (int version = 0; version <= 99; ++version) {
    const std::string symbol = "pb_plugin_v" + std::to_string(version);
    if (dlsym(library, symbol.c_str()) != nullptr) {
      return "it was built for another ABI version: it exports " + symbol + ", not pb_plugin_v1";
    }
  }
  return "it does not export the symbol pb_plugin_v1; include plugin.h where that is defined";
}

}  // namespace

const pb_plugin& load_plugin(const std::string& path) {
  void* const library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(dlerror());
  const auto entry = reinterpret_cast<decltype(&pb_plugin_v1)>(dlsym(library, "pb_plugin_v1"));
  if (entry == nullptr) throw std::runtime_error(explain_missing_entry(library));

  const pb_plugin* const plugin = entry();
  require(plugin != nullptr, "pb_plugin_v1 returned NULL");
  require(plugin->struct_size >= sizeof(pb_plugin),
          "its struct_size is " + std::to_string(plugin->struct_size) +
              ", too small for ABI version 1; set it to sizeof(pb_plugin)");
  require(plugin->max_batch > 0, "its max_batch is 0; set it to 1 or more");
  require(plugin->name != nullptr && plugin->family != nullptr, "its name or family is NULL");
  require(plugin->formats != nullptr && plugin->tasks != nullptr, "its formats or tasks is NULL");
  require(plugin->run != nullptr, "its run is NULL");
  return *plugin;
}

void* create_solver(const pb_plugin& plugin, const pb_config& config) {
  if (plugin.create == nullptr) return nullptr;
  std::array<char, 512> error{};
  void* const solver = plugin.create(&config, error.data(), error.size() - 1);
  require(solver != nullptr, error[0] != '\0' ? error.data() : "its create returned NULL");
  return solver;
}

}  // namespace puzzlebench
