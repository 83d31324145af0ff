// What `report` is given: one run, or several runs of different strategies on the same corpora.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "results/stored_run.hpp"

namespace puzzlebench {

class Study {
 public:
  // A claim that lacks proof, and that another run contradicts, becomes `disputed`. Throws
  // InputError if the directories hold neither the shards of one run nor runs that can be joined.
  explicit Study(const std::vector<std::filesystem::path>& directories);

  const Summary& summary() const { return *summary_; }

  // Each chunk that the summary has counted, and where its results stand there.
  void for_each_chunk(
      const std::function<void(const ChunkRecord&, const Summary::Placement&)>& visit) const;

 private:
  // Instances, from a position that is its key up to just before `end`.
  struct Claimed {
    uint64_t end, count;
  };
  struct Conflict {
    uint64_t end;
    std::string reason;
  };

  struct Run {
    StoredRun stored;
    std::map<std::string, std::map<uint64_t, Claimed>> claims;      // By content_key().
    std::map<std::string, std::map<uint64_t, Conflict>> conflicts;  // Likewise.
    std::vector<std::map<uint64_t, uint64_t>> counted_chunks;       // By corpus.
    std::vector<Summary::Placement> placements;

    const RunRecord& record() const { return stored.shards().front().record; }
    std::string directory() const { return stored.shards().front().directory; }
    void read_claims(std::set<std::string>& lacking);
    void find_conflicts(const Run& other);
    void dispute(ChunkRecord& chunk) const;
  };

  void add_to_summary(Run& run);
  void warn_of_uncompared(const std::set<std::string>& lacking);

  std::vector<Run> runs_;
  std::optional<Summary> summary_;
};

}  // namespace puzzlebench
