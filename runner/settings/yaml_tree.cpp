#include "runner/settings/yaml_tree.hpp"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <sstream>

#include "core/base/line_reader.hpp"

namespace puzzlebench {
namespace {

constexpr size_t max_expanded_nodes = 1'000'000;
constexpr size_t max_expanded_text_per_node = 64;  // A longer text counts as several nodes.

// YAML takes a lone CR for a line end, but yaml-cpp does not.
std::string without_lone_returns(std::string_view text) {
  std::string lines(text);
  for (size_t i = 0; i < lines.size(); ++i) {
    if (lines[i] == '\r' && lines[i + 1] != '\n') lines[i] = '\n';
  }
  return lines;
}

}  // namespace

class YamlBuilder : public YAML::EventHandler {
 public:
  explicit YamlBuilder(std::string file) : last_place_{std::move(file), 1} {}

  const YamlNode::Pointer& root() const { return root_; }
  const Place& last_place() const { return last_place_; }

  void OnDocumentStart(const YAML::Mark& mark) override { last_place_.line = mark.line + 1; }
  void OnDocumentEnd() override {}

  // The mark of an empty value is that of whatever follows it, so the last line seen is kept.
  void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override {
    close({make(YamlNode::Kind::empty), anchor});
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    last_place_.line = mark.line + 1;
    if (value.find('\0') != std::string::npos) last_place_.refuse("a text cannot hold a NUL");
    auto node = make(YamlNode::Kind::text);
    node->text_ = value;
    node->expanded_size_ += value.size() / max_expanded_text_per_node;
    close({std::move(node), anchor});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    last_place_.line = mark.line + 1;
    const auto found = anchored_.find(anchor);
    if (found == anchored_.end()) last_place_.refuse("this alias lies inside its own anchor");
    attach(found->second);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::list, mark, anchor);
  }
  void OnSequenceEnd() override { close_innermost(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::Kind::map, mark, anchor);
  }
  void OnMapEnd() override { close_innermost(); }

 private:
  struct Open {
    std::shared_ptr<YamlNode> node;
    YAML::anchor_t anchor;
    std::set<std::string> keys;

    bool awaits_value() const { return !node->entries_.empty() && !node->entries_.back().value; }
  };

  std::shared_ptr<YamlNode> make(YamlNode::Kind kind) const {
    auto node = std::make_shared<YamlNode>();
    node->kind_ = kind;
    node->place_ = last_place_;
    if (!open_.empty()) {
      const YamlNode& parent = *open_.back().node;
      node->key_ =
          open_.back().awaits_value() ? quote(parent.entries_.back().key.text) : parent.key_;
    }
    return node;
  }

  void open(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    last_place_.line = mark.line + 1;
    open_.push_back({make(kind), anchor});
  }

  void close_innermost() {
    const Open innermost = std::move(open_.back());
    open_.pop_back();
    close(innermost);
  }

  // An anchor is known only once its node is complete, so no alias can form a loop.
  void close(const Open& done) {
    if (done.anchor != YAML::NullAnchor) anchored_[done.anchor] = done.node;
    attach(done.node);
  }

  void attach(const YamlNode::Pointer& node) {
    if (open_.empty()) {
      root_ = node;
      return;
    }
    YamlNode& parent = *open_.back().node;
    if ((parent.expanded_size_ += node->expanded_size_) > max_expanded_nodes) {
      last_place_.refuse(fmt::format("aliases expand to over {} values", max_expanded_nodes));
    }
    if (parent.kind_ == YamlNode::Kind::list) {
      parent.items_.push_back(node);
    } else if (open_.back().awaits_value()) {
      parent.entries_.back().value = node;
    } else if (open_.back().keys.insert(node->text()).second) {
      parent.entries_.push_back({{node->text(), last_place_}});
    } else {
      last_place_.refuse(fmt::format("the key {} is repeated", quote(node->text())));
    }
  }

  Place last_place_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, YamlNode::Pointer> anchored_;
  YamlNode::Pointer root_;
};

void YamlNode::expect(Kind kind) const {
  if (kind_ == kind) return;
  constexpr std::array names{"nothing (a value that starts with # needs quotes)", "a single value",
                             "a list", "keys with values"};
  place_.refuse(fmt::format("expected {}{}, but found {}", names.at(static_cast<size_t>(kind)),
                            key_.empty() ? "" : " under " + key_,
                            names.at(static_cast<size_t>(kind_))));
}

const std::string& YamlNode::text() const {
  // To YAML, a placeholder such as {input} that has no quotes is a key without a value.
  if (kind_ == Kind::map && entries_.size() == 1 && entries_[0].value->kind_ == Kind::empty) {
    place_.refuse(
        fmt::format(R"(a placeholder needs quotes, as in "{{{}}}")", entries_[0].key.text));
  }
  expect(Kind::text);
  return text_;
}

const std::vector<YamlNode::Pointer>& YamlNode::items() const {
  expect(Kind::list);
  return items_;
}

std::vector<PlacedText> YamlNode::texts() const {
  if (kind_ == Kind::text) return {placed_text()};
  std::vector<PlacedText> all;
  for (const Pointer& item : items()) all.push_back(item->placed_text());
  return all;
}

const std::vector<YamlNode::Entry>& YamlNode::entries() const {
  expect(Kind::map);
  return entries_;
}

void YamlNode::allow_only(const std::vector<std::string_view>& keys) const {
  for (const auto& [key, value] : entries()) {
    if (std::ranges::find(keys, key.text) == keys.end()) {
      key.place.refuse(unknown_name("key", key.text, keys));
    }
  }
}

const YamlNode* YamlNode::find(std::string_view key) const {
  for (const Entry& entry : entries()) {
    if (entry.key.text == key) return entry.value.get();
  }
  return nullptr;
}

const YamlNode& YamlNode::at(std::string_view key) const {
  const YamlNode* const value = find(key);
  if (value == nullptr) place_.refuse(fmt::format("the key '{}' is missing", key));
  return *value;
}

std::optional<uint64_t> YamlNode::whole_at(std::string_view key, uint64_t least,
                                           uint64_t most) const {
  const YamlNode* const node = find(key);
  if (node == nullptr) return std::nullopt;
  return node->as([&](std::string_view text) { return read_whole(key, text, least, most); });
}

std::optional<size_t> YamlNode::choice_at(std::string_view key,
                                          const std::vector<std::string_view>& choices) const {
  const YamlNode* const node = find(key);
  if (node == nullptr) return std::nullopt;
  const std::string what = fmt::format("value of {}", key);
  return node->as([&](std::string_view text) { return read_choice(what, text, choices); });
}

std::optional<bool> YamlNode::flag_at(std::string_view key) const {
  const YamlNode* const node = find(key);
  if (node == nullptr) return std::nullopt;
  return node->as([&](std::string_view text) {
    bool flag = false;
    if (YAML::convert<bool>::decode(YAML::Node(std::string(text)), flag)) return flag;
    return read_choice(fmt::format("value of {}", key), text, {"false", "true"}) == 1;
  });
}

std::vector<PlacedText> YamlNode::list_at(std::string_view key) const {
  const YamlNode* const node = find(key);
  if (node == nullptr) return {};
  std::vector<PlacedText> texts = node->texts();
  if (texts.empty()) node->place().refuse(fmt::format("the list of {} is empty", key));
  return texts;
}

YamlNode::Pointer YamlNode::of_text(PlacedText text) {
  auto node = std::make_shared<YamlNode>();
  node->kind_ = Kind::text;
  node->place_ = std::move(text.place);
  node->text_ = std::move(text.text);
  return node;
}

YamlNode::Pointer YamlNode::of_entry(PlacedText key, Pointer value) {
  auto node = std::make_shared<YamlNode>();
  node->kind_ = Kind::map;
  node->place_ = key.place;
  node->entries_.push_back({std::move(key), std::move(value)});
  return node;
}

YamlNode::Pointer YamlNode::with(const std::string& key, const Pointer& value) const {
  expect(Kind::map);
  auto node = std::make_shared<YamlNode>(*this);
  if (value && find(key) == nullptr) node->entries_.push_back({{key, value->place_}});
  for (Entry& entry : node->entries_) {
    if (entry.key.text == key) entry.value = value;
  }
  std::erase_if(node->entries_, [](const Entry& entry) { return !entry.value; });
  return node;
}

YamlNode::Pointer YamlNode::with_texts(
    const std::function<std::string(std::string_view)>& change) const {
  if (entries_.size() == 1 && entries_[0].value->kind_ == Kind::empty) {
    const std::string typed = '{' + entries_[0].key.text + '}';
    if (change(typed) != typed) return of_text({change(typed), place_});
  }
  auto node = std::make_shared<YamlNode>(*this);
  node->text_ = change(text_);
  for (Pointer& item : node->items_) item = item->with_texts(change);
  for (Entry& entry : node->entries_) entry.value = entry.value->with_texts(change);
  return node;
}

// They look like spaces, so yaml-cpp's own message is no help. It may come a line late.
static void refuse_false_spaces(const std::string& text, const std::string& file,
                                uint64_t error_line) {
  std::istringstream lines(text);
  uint64_t number = 0;
  for (std::string line; ++number <= error_line && std::getline(lines, line);) {
    if (number + 1 < error_line) continue;
    if (line.find('\t') < line.find_first_not_of(" \t"))
      throw InputError(file, number, "invalid YAML: indent with spaces, not tabs");
    if (line.find("\u00A0") != std::string::npos)
      throw InputError(file, number, "invalid YAML: this line has a no-break space");
  }
}

YamlNode::Pointer parse_yaml(std::string_view text, const std::string& file) {
  for (const size_t at : {size_t{0}, std::min(text.find('\0'), text.size())}) {
    if (const auto cause = why_not_text(text.substr(at))) throw InputError(file, 1, *cause);
  }
  // A quote that is never closed silently takes the rest of the text, unless it meets the start of
  // another document. So one is added, which must then be the second and last.
  const std::string lines = without_lone_returns(text);
  const uint64_t last_line = std::ranges::count(lines, '\n') + 1;
  std::istringstream stream(lines + "\n---\n");
  YamlBuilder first(file);
  YamlBuilder second(file);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(first);
    if (first.last_place().line > last_line) throw InputError(file, 1, "the file is empty");
    parser.HandleNextDocument(second);
  } catch (const YAML::DeepRecursion&) {
    first.last_place().refuse("this is nested too deeply");
  } catch (const YAML::Exception& error) {
    const uint64_t line = error.mark.line + 1;
    refuse_false_spaces(lines, file, line);
    if (line <= last_line) throw InputError(file, line, "invalid YAML: " + error.msg);
    first.last_place().refuse("invalid YAML: a quote or bracket here or below is never closed");
  }
  if (second.root() && second.last_place().line <= last_line) {
    second.last_place().refuse("invalid YAML, or a second document; a manifest is one document");
  }
  return first.root();
}

}  // namespace puzzlebench
