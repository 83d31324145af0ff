// Seeded generators. Instance i of a family depends only on the seed, i and the options.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/bounds.hpp"
#include "core/base/random.hpp"

namespace puzzlebench {

class FamilySettings;

struct FamilyOption {
  enum class Type { whole, real, flag };

  std::string_view name;  // As typed after "--" and in a manifest.
  std::string_view help;
  Type type;
  double fallback = 0;
  double least = 0;
  double most = 1;
  // Left out of values() while it equals `fallback`. A corpus is known by those values, so an
  // option that is added to a family must be tacit for stored runs to stay comparable.
  bool is_tacit = false;
  // Replaces `fallback`. It may read the options that are listed after this one.
  double (*fallback_for)(const FamilySettings& settings) = nullptr;
};

// A value for each option of a family.
class FamilySettings {
 public:
  explicit FamilySettings(const std::vector<FamilyOption>& options);

  // Throws InputError for an unknown option or a bad value. "size", as WIDTHxHEIGHT, sets both
  // "width" and "height"; "box", as HEIGHTxWIDTH, sets "box-height" and "box-width".
  void set(std::string_view name, std::string_view text);

  double real(std::string_view name) const { return values_.at(name); }
  int whole(std::string_view name) const { return static_cast<int>(real(name)); }
  bool flag(std::string_view name) const { return real(name) != 0; }
  std::map<std::string_view, double> values() const;

 private:
  void set_pair(std::string_view name, std::string_view form, std::string_view text,
                std::string_view first, std::string_view second);

  const std::vector<FamilyOption>* options_;
  std::set<std::string_view> chosen_;
  std::map<std::string_view, double> values_;
};

struct Generated {
  std::string instance;
  Bounds solutions;  // Only what the construction or the oracle proves: the judge relies on it.
};

struct Family {
  std::string_view name;
  std::string_view summary;
  std::vector<FamilyOption> options;
  // Throws InputError, after a bounded number of tries, if the settings admit no instance.
  std::function<Generated(Random& random, const FamilySettings& settings, uint64_t index)> generate;
};

// A family with everything chosen.
struct Recipe {
  const Family* family;
  FamilySettings settings;
  uint64_t seed;

  Recipe(const Family& chosen, uint64_t chosen_seed)
      : family(&chosen), settings(chosen.options), seed(chosen_seed) {}

  Generated generate(uint64_t index) const {
    Random random(seed, index);
    return family->generate(random, settings, index);
  }
};

// Throws InputError if there is none of that name.
const Family& find_family(const std::vector<Family>& families, std::string_view name);

}  // namespace puzzlebench
