#include "runner/plan/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/numbers.hpp"
#include "runner/plan/manifest.hpp"

namespace puzzlebench {
namespace {

constexpr std::array<std::string_view, 4> command_placeholders{"input", "output", "instance",
                                                               "count"};
constexpr std::array<std::string_view, 3> size_options{"size", "width", "height"};

// Every choice of one value for each key. The last key varies fastest.
std::vector<Parameters> combinations_of(const std::vector<YamlNode::Entry>& lists) {
  std::vector<Parameters> combinations(1);
  for (const auto& [key, list] : lists) {
    const std::vector<PlacedText> values = list->texts();
    if (values.empty()) key.place.refuse(fmt::format("the list of {} is empty", quote(key.text)));
    if (combinations.size() * values.size() > max_variants) {
      key.place.refuse(fmt::format("these lists make more than {} combinations", max_variants));
    }
    std::set<std::string_view> seen;
    for (const PlacedText& value : values) {
      if (seen.insert(value.text).second) continue;
      value.place.refuse(
          fmt::format("{} is listed twice under {}", quote(value.text), quote(key.text)));
    }
    std::vector<Parameters> longer;
    for (const Parameters& start : combinations) {
      for (const PlacedText& value : values)
        longer.emplace_back(start).emplace_back(key.text, value.text);
    }
    combinations = std::move(longer);
  }
  return combinations;
}

// Replaces each {NAME} of the parameters, and leaves other braces alone. A value is not searched.
std::string filled(std::string_view text, const Parameters& parameters,
                   std::set<std::string>& used) {
  std::string out;
  while (!text.empty()) {
    const auto found = std::ranges::find_if(parameters, [&](const auto& parameter) {
      return text.starts_with('{') && text.substr(1).starts_with(parameter.first + '}');
    });
    if (found == parameters.end()) {
      out += text.front();
      text.remove_prefix(1);
    } else {
      out += found->second;
      text.remove_prefix(found->first.size() + 2);
      used.insert(found->first);
    }
  }
  return out;
}

// A name that the declaration never mentions is an option of a plugin. For a command it would make
// strategies that differ in nothing but their names.
YamlNode::Pointer with_option(const YamlNode& node, const PlacedText& name,
                              const std::string& value) {
  const YamlNode* const options = node.find("options");
  if (node.find("plugin") == nullptr || (options != nullptr && options->find(name.text))) {
    name.place.refuse(fmt::format("nothing uses {}; write \"{{{}}}\" where its value goes",
                                  quote(name.text), printable(name.text)));
  }
  const YamlNode::Pointer text = YamlNode::of_text({value, name.place});
  return node.with("options", options != nullptr ? options->with(name.text, text)
                                                 : YamlNode::of_entry(name, text));
}

// The swept option that times are drawn against: a size, or else the first that is a number.
std::optional<std::string> axis_of(const std::vector<CorpusSettings>& variants) {
  const Parameters& first = variants.front().sweep.parameters;
  for (const auto& [name, value] : first) {
    if (std::ranges::count(size_options, name) > 0) return name;
  }
  for (size_t i = 0; i < first.size(); ++i) {
    const auto is_number = [&](const CorpusSettings& variant) {
      return parse_real(variant.sweep.parameters[i].second).has_value();
    };
    if (first[i].first != "seed" && std::ranges::all_of(variants, is_number)) return first[i].first;
  }
  return std::nullopt;
}

// A family without a width makes square grids.
double cells_of(const FamilySettings& settings) {
  return settings.values().contains("width") ? settings.real("width") * settings.real("height")
                                             : settings.real("size") * settings.real("size");
}

}  // namespace

std::vector<Variant> strategy_variants(const PlacedText& name, const YamlNode::Pointer& node) {
  const YamlNode* const matrix = node->find("matrix");
  if (matrix == nullptr) return {{name, node}};
  if (matrix->entries().empty()) matrix->place().refuse("the matrix is empty");
  for (const auto& [key, values] : matrix->entries()) {
    if (key.text.empty()) key.place.refuse("a name cannot be empty");
    if (std::ranges::count(command_placeholders, key.text) == 0) continue;
    key.place.refuse(
        fmt::format("{{{}}} has a meaning in commands already; choose another name", key.text));
  }
  std::vector<Variant> variants;
  for (const Parameters& parameters : combinations_of(matrix->entries())) {
    std::set<std::string> used;
    YamlNode::Pointer own = node->with("matrix", nullptr)->with_texts([&](std::string_view text) {
      return filled(text, parameters, used);
    });
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (used.contains(parameters[i].first)) continue;
      own = with_option(*own, matrix->entries()[i].key, parameters[i].second);
    }
    const SweepRecord sweep{name.text, parameters};
    variants.push_back({{sweep.name(), name.place}, own, sweep});
  }
  return variants;
}

std::vector<Variant> corpus_variants(const PlacedText& name, const YamlNode::Pointer& node) {
  const YamlNode* const generate = node->find("generate");
  std::vector<YamlNode::Entry> lists;
  if (generate != nullptr) {
    std::ranges::copy_if(generate->entries(), std::back_inserter(lists),
                         [](const YamlNode::Entry& entry) { return entry.value->is_list(); });
  }
  if (lists.empty()) return {{name, node}};
  std::vector<Variant> variants;
  for (const Parameters& parameters : combinations_of(lists)) {
    YamlNode::Pointer recipe = std::make_shared<YamlNode>(*generate);
    for (size_t i = 0; i < lists.size(); ++i) {
      const auto& [key, value] = parameters[i];
      recipe = recipe->with(key, YamlNode::of_text({value, lists[i].value->place()}));
    }
    const SweepRecord sweep{name.text, parameters};
    variants.push_back({{sweep.name(), name.place}, node->with("generate", recipe), sweep});
  }
  return variants;
}

void arrange_series(std::vector<CorpusSettings>& variants) {
  const std::optional<std::string> axis = axis_of(variants);
  if (!axis) return;
  std::map<std::string, size_t> order;  // Of the series, as they first appear.
  for (CorpusSettings& variant : variants) {
    SweepRecord& sweep = variant.sweep;
    sweep.axis = *axis;
    // What a puzzle from outside calls a size need not be that of a grid.
    sweep.is_size = std::ranges::count(size_options, *axis) > 0 &&
                    !variant.question.puzzle->facts().free_answers;
    sweep.position =
        sweep.is_size ? cells_of(variant.recipe->settings) : *parse_real(sweep.value_of(*axis));
    order.emplace(sweep.series(), order.size());
  }
  std::ranges::stable_sort(variants, {}, [&](const CorpusSettings& variant) {
    return std::pair(order.at(variant.sweep.series()), variant.sweep.position);
  });
}

std::vector<PlacedText> with_variants(const std::vector<PlacedText>& names,
                                      const std::vector<SweepRecord>& variants) {
  std::vector<PlacedText> all;
  for (const PlacedText& name : names) {
    const size_t before = all.size();
    for (const SweepRecord& variant : variants) {
      if (variant.entry == name.text) all.push_back({variant.name(), name.place});
    }
    if (all.size() == before) all.push_back(name);
  }
  return all;
}

}  // namespace puzzlebench
