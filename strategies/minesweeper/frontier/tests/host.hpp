// Drives the built plugin as a host does.
#pragma once

#include <dlfcn.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/abi/plugin.h"
#include "core/puzzles/minesweeper/model/board.hpp"
#include "core/puzzles/minesweeper/model/probabilities.hpp"

namespace puzzlebench::minesweeper::frontier {

struct Reply {
  uint32_t status;
  uint64_t count;
  std::vector<std::string> witnesses;
  std::string message;
};

class Host {
 public:
  Host(const char* task, uint64_t limit, std::vector<const char*> options = {})
      : limit_(limit), is_probabilities_(task == probabilities_task) {
    options.push_back(nullptr);
    const pb_config config{.struct_size = sizeof(pb_config),
                           .witnesses = limit > 1 ? 2U : 1U,
                           .format = "minesweeper/1",
                           .task = task,
                           .options = options.data(),
                           .limit = limit};
    std::array<char, 200> error{};
    self_ = plugin().create(&config, error.data(), error.size());
    if (self_ == nullptr) throw std::invalid_argument(error.data());
  }

  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() { plugin().destroy(self_); }

  Reply ask(const std::string& instance, const uint32_t& stop = 0) {
    const Board board(instance);
    const size_t size = is_probabilities_ ? probabilities_slot_size(board) : board.rows.size();
    const pb_span input{0, static_cast<uint32_t>(instance.size())};
    const pb_span slot{0, static_cast<uint32_t>(size)};
    std::string output(2 * size, '\0');
    std::array<char, 200> message{};
    pb_claim claim{};
    const pb_batch batch{.struct_size = sizeof(pb_batch),
                         .n = 1,
                         .input = reinterpret_cast<const uint8_t*>(instance.data()),
                         .instances = &input,
                         .output = reinterpret_cast<uint8_t*>(output.data()),
                         .slots = &slot,
                         .claims = &claim,
                         .counters = counters_.data(),
                         .stop = &stop,
                         .message = message.data(),
                         .message_size = message.size()};
    plugin().run(self_, &batch);
    Reply reply{claim.status, claim.count, {}, message.data()};
    for (size_t index = 0; index < claim.witnesses; ++index) {
      const std::string witness = output.substr(index * size, size);
      reply.witnesses.push_back(witness.substr(0, witness.find('\0')));
    }
    return reply;
  }

  uint64_t limit() const { return limit_; }

  uint64_t settled_by(const std::string& stage) const {
    for (size_t index = 0; plugin().counter_names[index] != nullptr; ++index) {
      if (plugin().counter_names[index] == "settled_by_" + stage) return counters_[index];
    }
    throw std::invalid_argument(stage);
  }

 private:
  static const pb_plugin& plugin() {
    static const pb_plugin& loaded = load();
    return loaded;
  }

  static const pb_plugin& load() {
    void* const library = dlopen(FRONTIER_PLUGIN, RTLD_NOW);
    if (library == nullptr) throw std::runtime_error(dlerror());
    return *reinterpret_cast<decltype(&pb_plugin_v1)>(dlsym(library, "pb_plugin_v1"))();
  }

  uint64_t limit_;
  bool is_probabilities_;
  void* self_;
  std::array<uint64_t, PB_MAX_COUNTERS> counters_{};
};

}  // namespace puzzlebench::minesweeper::frontier
