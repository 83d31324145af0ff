// Placeholders such as {input}, in a command's words and in the lines around its input. Only the
// names that are asked for count, so other braces need no care. "{{input}}" is the text "{input}",
// and "${input}" is left to the shell whose variable it is.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>

namespace puzzlebench {

inline constexpr std::string_view input_placeholder = "input", output_placeholder = "output",
                                  instance_placeholder = "instance";

// `rest` is the text after the placeholder, for a file's name that goes on, as in "{input}.txt".
using PlaceholderValue = std::function<std::string(std::string_view name, std::string_view rest)>;

std::string fill_placeholders(std::string_view text, std::initializer_list<std::string_view> names,
                              const PlaceholderValue& value_of);

// How a file's name goes on after its placeholder.
std::string_view extension_at_start(std::string_view text);

bool has_placeholder(std::string_view text, std::string_view name);

}  // namespace puzzlebench
