#include "runner/supervise/shared_memory.hpp"

#include <fcntl.h>

#include <cerrno>
#include <cstring>
#include <limits>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

// Only a single big instance fills this much. To clear and map its pages here would cost more than
// all that the runner does with them.
constexpr size_t big_region_bytes = size_t{2} << 20;

}  // namespace

SharedRegion::SharedRegion()
    : file_(memfd_create("puzzlebench", MFD_CLOEXEC | MFD_ALLOW_SEALING)),
      mapping_(file_.get(), PROT_READ | PROT_WRITE) {
  // A worker that shrank the file would bring the runner down with SIGBUS.
  if (!file_.is_open() || fcntl(file_.get(), F_ADD_SEALS, F_SEAL_SHRINK) != 0) {
    throw_system_error("cannot create shared memory");
  }
}

void SharedRegion::reserve(size_t bytes) {
  if (bytes <= capacity()) return;
  bytes = std::max(bytes, capacity() + capacity() / 4);
  // A long answer has made the file larger already, and the seal then refuses this.
  if (ftruncate(file_.get(), static_cast<off_t>(bytes)) != 0 && errno != EPERM) {
    throw_system_error("cannot grow shared memory");
  }
  mapping_.cover(bytes, bytes >= big_region_bytes);
}

void SharedInput::load(const InstanceList& instances, const Question& question) {
  ++loads_;
  size_ = instances.size();
  has_free_answers_ = question.puzzle->facts().free_answers.has_value();
  const std::string_view text = instances.text();
  reserve(layout().text() + text.size() + PB_INPUT_PADDING);
  if (text.size() < big_region_bytes) {
    std::memcpy(mapping().at<char>(layout().text()), text.data(), text.size());
  } else {
    lseek(descriptor(), static_cast<off_t>(layout().text()), SEEK_SET);
    write_all(descriptor(), text, "shared memory");
  }

  auto* const spans = mapping().at<pb_span>(0);
  auto* const slots = mapping().at<pb_span>(layout().slots());
  size_t witness_bytes = 0;
  for (uint32_t i = 0; i < size_; ++i) {
    const std::string_view instance = instances[i];
    const size_t slot_size = question.slot_size(instance);
    spans[i] = {static_cast<uint32_t>(instances.offset(i)), static_cast<uint32_t>(instance.size())};
    slots[i] = {static_cast<uint32_t>(witness_bytes), static_cast<uint32_t>(slot_size)};
    witness_bytes += question.witnesses * slot_size;
  }
  if (witness_bytes > std::numeric_limits<uint32_t>::max()) {
    throw InputError("an instance is too large for this task: its answer would pass 4 GiB");
  }
  // The padding forgives a C string's NUL after the last witness.
  output_bytes_ = layout().witnesses() + witness_bytes + PB_INPUT_PADDING;
}

void SharedOutput::read_claims(const SharedInput& input, uint32_t begin, uint32_t end,
                               Claims& claims) const {
  const char* const slots = witnesses(input.layout());
  const pb_claim* const made = this->claims();
  for (uint32_t i = begin; i < end; ++i) {
    const pb_span slot = input.slot(i);
    claims[i] = {
        .count = made[i].count,
        .slots = slots + slot.offset,
        .slot_size = slot.size,
        .witnesses = static_cast<uint8_t>(std::min(made[i].witnesses, PB_MAX_WITNESSES + 1U)),
        .outcome = Outcome::unconfirmed};
  }
  if (!input.has_free_answers()) return;
  for (uint32_t i = begin; i < end; ++i) {
    const std::string_view answer = free_answer(claims[i].witness(0), input.slot(i));
    claims[i].slots = answer.data();
    claims[i].slot_size = answer.size();
  }
}

std::string_view SharedOutput::free_answer(std::string_view in_slot, pb_span slot) const {
  protocol::LongAnswer note;
  if (in_slot.size() < sizeof note || !in_slot.starts_with({note.mark.data(), note.mark.size()})) {
    return in_slot.substr(0, in_slot.find('\0'));
  }
  std::memcpy(&note, in_slot.data(), sizeof note);
  std::string& text = long_answers_[slot.offset];
  text.resize(std::min<uint64_t>(note.size, PB_MAX_ANSWER_BYTES));
  const int64_t offset = protocol::LongAnswer::offset_for(slot);
  text.resize(std::max<ssize_t>(pread(descriptor(), text.data(), text.size(), offset), 0));
  return text;
}

void SharedOutput::forget_earlier_chunks(const SharedInput& input) {
  if (std::exchange(chunk_, input.loads()) == input.loads() || long_answers_.empty()) return;
  long_answers_.clear();
  const int64_t start = protocol::LongAnswer::offset_for({});
  fallocate(descriptor(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, start,
            protocol::LongAnswer::offset_for({UINT32_MAX}) - start);
}

}  // namespace puzzlebench
