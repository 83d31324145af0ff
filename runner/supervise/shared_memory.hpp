// The supervisor's side of the regions in protocol.hpp. They outlive any one worker process.
#pragma once

#include <map>
#include <span>

#include "core/base/descriptor.hpp"
#include "core/base/instance_list.hpp"
#include "runner/judge/claims.hpp"
#include "runner/judge/question.hpp"
#include "runner/worker/mapping.hpp"
#include "runner/worker/protocol.hpp"

namespace puzzlebench {

class SharedRegion {
 public:
  SharedRegion();

  // Keeps the content, but may move it.
  void reserve(size_t bytes);

  int descriptor() const { return file_.get(); }
  size_t capacity() const { return mapping_.size(); }
  const Mapping& mapping() const { return mapping_; }

 private:
  Descriptor file_;
  Mapping mapping_;
};

// A chunk, laid out once for all the workers of a job.
class SharedInput : public SharedRegion {
 public:
  void load(const InstanceList& instances, const Question& question);

  uint32_t size() const { return size_; }
  pb_span slot(uint32_t index) const { return mapping().at<pb_span>(layout().slots())[index]; }
  protocol::Layout layout() const { return {size_}; }
  size_t output_bytes() const { return output_bytes_; }
  uint64_t loads() const { return loads_; }
  bool has_free_answers() const { return has_free_answers_; }

 private:
  uint32_t size_ = 0;
  size_t output_bytes_ = 0;
  uint64_t loads_ = 0;
  bool has_free_answers_ = false;
};

// What one strategy writes. A faulty plugin may have put anything here.
class SharedOutput : public SharedRegion {
 public:
  SharedOutput() { reserve(sizeof(protocol::Control)); }

  protocol::Control& control() const { return *mapping().at<protocol::Control>(0); }
  pb_claim* claims() const { return mapping().at<pb_claim>(protocol::Layout::claims()); }
  const char* witnesses(protocol::Layout layout) const {
    return mapping().at<char>(layout.witnesses());
  }

  // Enters the answers from `begin` to just before `end` in the claims, as yet unconfirmed.
  void read_claims(const SharedInput& input, uint32_t begin, uint32_t end, Claims& claims) const;

  // Frees the long answers to them.
  void forget_earlier_chunks(const SharedInput& input);

 private:
  std::string_view free_answer(std::string_view in_slot, pb_span slot) const;

  uint64_t chunk_ = 0;                                    // By SharedInput::loads().
  mutable std::map<uint32_t, std::string> long_answers_;  // By the offset of their slot.
};

}  // namespace puzzlebench
