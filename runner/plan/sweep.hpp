// One entry of a manifest that stands for many: a strategy with a `matrix`, or a corpus with lists
// in `generate`. Both are expanded as YAML, so each variant is read like any other entry.
#pragma once

#include <string>
#include <vector>

#include "results/records.hpp"
#include "runner/settings/yaml_tree.hpp"

namespace puzzlebench {

inline constexpr size_t max_variants = 256;        // Of one entry.
inline constexpr size_t max_swept_entries = 1024;  // What all sweeps of a manifest may make.

struct Variant {
  PlacedText name;  // "mine/depth=2"
  YamlNode::Pointer node;
  SweepRecord sweep;
};

// Each gives the entry itself if it sweeps nothing. They throw InputError.
std::vector<Variant> strategy_variants(const PlacedText& name, const YamlNode::Pointer& node);
std::vector<Variant> corpus_variants(const PlacedText& name, const YamlNode::Pointer& node);

struct CorpusSettings;

// Groups the variants of one corpus into series, each from its smallest size to its largest.
void arrange_series(std::vector<CorpusSettings>& variants);

// The names, with that of an entry which was swept replaced by those of all its variants.
std::vector<PlacedText> with_variants(const std::vector<PlacedText>& names,
                                      const std::vector<SweepRecord>& variants);

}  // namespace puzzlebench
