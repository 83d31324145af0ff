#include "core/base/placeholders.hpp"

#include <cctype>

#include <algorithm>

namespace puzzlebench {

std::string fill_placeholders(std::string_view text, std::initializer_list<std::string_view> names,
                              const PlaceholderValue& value_of) {
  std::string filled;
  size_t done = 0;
  for (size_t open = text.find('{'); open != std::string_view::npos;
       open = text.find('{', open + 1)) {
    const auto* const name = std::ranges::find_if(names, [&](std::string_view one) {
      return text.substr(open + 1).starts_with(one) &&
             text.substr(open + 1 + one.size()).starts_with('}');
    });
    const std::string_view before = text.substr(done, open - done);
    if (name == names.end() || before.ends_with('$')) continue;
    const size_t end = open + name->size() + 2;
    const bool is_doubled = before.ends_with('{') && text.substr(end).starts_with('}');
    filled += before;
    filled += is_doubled ? std::string(*name) : value_of(*name, text.substr(end));
    done = end;
  }
  return filled.append(text.substr(done));
}

std::string_view extension_at_start(std::string_view text) {
  size_t end = 0;
  while (end < text.size() && (text[end] == '.' || text[end] == '_' || text[end] == '-' ||
                               std::isalnum(static_cast<unsigned char>(text[end])) != 0)) {
    ++end;
  }
  return text.substr(0, end);
}

bool has_placeholder(std::string_view text, std::string_view name) {
  bool is_found = false;
  fill_placeholders(text, {name}, [&](std::string_view, std::string_view) {
    is_found = true;
    return std::string();
  });
  return is_found;
}

}  // namespace puzzlebench
