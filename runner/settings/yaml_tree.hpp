// A strict, read-only view of a YAML document. yaml-cpp's own tree accepts repeated keys, drops a
// second document and follows aliases without end, so this one is built from its events instead.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "runner/settings/place.hpp"
#include "runner/settings/values.hpp"

namespace puzzlebench {

// Each accessor throws InputError, with the node's line, if the node is of another kind.
class YamlNode {
 public:
  using Pointer = std::shared_ptr<const YamlNode>;
  struct Entry {
    PlacedText key;
    Pointer value;
  };

  const Place& place() const { return place_; }

  const std::string& text() const;
  PlacedText placed_text() const { return {text(), place_}; }

  // Converts the text, and gives any InputError this node's line.
  template <class Convert>
  decltype(auto) as(Convert convert) const {
    const std::string& value = text();
    return place_.blame([&]() -> decltype(auto) { return convert(value); });
  }

  bool is_list() const { return kind_ == Kind::list; }
  const std::vector<Pointer>& items() const;

  // A list of texts; one text stands for a list of one.
  std::vector<PlacedText> texts() const;

  const std::vector<Entry>& entries() const;
  void allow_only(const std::vector<std::string_view>& keys) const;
  const YamlNode* find(std::string_view key) const;  // Null if it is absent.
  const YamlNode& at(std::string_view key) const;

  // The value under a key, or nothing if the key is absent.
  std::optional<uint64_t> whole_at(std::string_view key, uint64_t least,
                                   uint64_t most = std::numeric_limits<uint64_t>::max()) const;
  std::optional<size_t> choice_at(std::string_view key,
                                  const std::vector<std::string_view>& choices) const;
  std::optional<bool> flag_at(std::string_view key) const;
  std::vector<PlacedText> list_at(std::string_view key) const;

  // New trees, for entries that stand for several. A null `value` takes the key away.
  static Pointer of_text(PlacedText text);
  static Pointer of_entry(PlacedText key, Pointer value);
  Pointer with(const std::string& key, const Pointer& value) const;

  // With each text changed. YAML reads {NAME} without quotes as a key that lacks a value; where
  // `change` has a use for that as a text, it is one.
  Pointer with_texts(const std::function<std::string(std::string_view)>& change) const;

 private:
  friend class YamlBuilder;
  enum class Kind { empty, text, list, map };

  void expect(Kind kind) const;

  Kind kind_ = Kind::empty;
  Place place_;
  std::string key_;  // The key that it was written under, for messages.
  std::string text_;
  std::vector<Pointer> items_;
  std::vector<Entry> entries_;
  size_t expanded_size_ = 1;  // In nodes, with each alias counted in full.
};

// Throws InputError. `file` is only for messages.
YamlNode::Pointer parse_yaml(std::string_view text, const std::string& file);

}  // namespace puzzlebench
