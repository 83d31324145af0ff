#include "core/base/family.hpp"

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"

namespace puzzlebench {
namespace {

double parse_value(const FamilyOption& option, std::string_view text) {
  if (option.type == FamilyOption::Type::flag) {
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    throw InputError(fmt::format("{} must be true or false, not {}", option.name, quote(text)));
  }
  const bool whole = option.type == FamilyOption::Type::whole;
  const auto value = parse_real(text);
  if (!value || (whole && !parse_whole(text)) || *value < option.least || *value > option.most) {
    throw InputError(fmt::format("{} must be a {} from {} to {}, not {}", option.name,
                                 whole ? "whole number" : "number", option.least, option.most,
                                 quote(text)));
  }
  return *value;
}

template <class Named>
const Named& find_named(const std::vector<Named>& items, std::string_view what,
                        std::string_view name) {
  std::vector<std::string_view> names;
  for (const Named& item : items) {
    if (item.name == name) return item;
    names.push_back(item.name);
  }
  throw InputError(unknown_name(what, name, names));
}

}  // namespace

FamilySettings::FamilySettings(const std::vector<FamilyOption>& options) : options_(&options) {
  for (const FamilyOption& option : options) values_[option.name] = option.fallback;
}

void FamilySettings::set(std::string_view name, std::string_view text) {
  if (name == "size" && values_.contains("width")) {
    return set_pair(name, "WIDTHxHEIGHT", text, "width", "height");
  }
  if (name == "box" && values_.contains("box-width")) {
    return set_pair(name, "HEIGHTxWIDTH", text, "box-height", "box-width");
  }
  const FamilyOption& option = find_named(*options_, "option of this family", name);
  values_[option.name] = parse_value(option, text);
  chosen_.insert(option.name);
  for (size_t left = options_->size(); left > 0; --left) {
    const FamilyOption& other = (*options_)[left - 1];
    if (other.fallback_for != nullptr && !chosen_.contains(other.name)) {
      values_[other.name] = other.fallback_for(*this);
    }
  }
}

void FamilySettings::set_pair(std::string_view name, std::string_view form, std::string_view text,
                              std::string_view first, std::string_view second) {
  const size_t cross = text.find('x');
  if (cross == std::string_view::npos) {
    throw InputError(fmt::format("{} must be {}, not {}", name, form, quote(text)));
  }
  set(first, text.substr(0, cross));
  set(second, text.substr(cross + 1));
}

std::map<std::string_view, double> FamilySettings::values() const {
  std::map<std::string_view, double> stated = values_;
  for (const FamilyOption& option : *options_) {
    if (option.is_tacit && real(option.name) == option.fallback) stated.erase(option.name);
  }
  return stated;
}

const Family& find_family(const std::vector<Family>& families, std::string_view name) {
  return find_named(families, "family", name);
}

}  // namespace puzzlebench
