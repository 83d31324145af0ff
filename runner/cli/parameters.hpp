// Declares options and operands to CLI11, and reads the declarations back.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "runner/cli/usage.hpp"

namespace puzzlebench {

// Completion offers the choices of a placeholder that is PUZZLE, TASK, FAMILY, STRATEGY or `a|b`.
inline CLI::Option* add_value(CLI::App& app, const std::string& name,
                              const std::string& placeholder,
                              std::function<void(const std::string&)> store,
                              const std::string& help) {
  const auto callback = [store = std::move(store)](const CLI::results_t& values) {
    for (const std::string& value : values) store(value);
    return true;
  };
  return app.add_option(name, callback, help)->type_name(placeholder);
}

template <class Text>
CLI::Option* add_text(CLI::App& app, const std::string& name, const std::string& placeholder,
                      Text& target, const std::string& help) {
  return add_value(
      app, name, placeholder, [&target](const std::string& value) { target = value; }, help);
}

// An option takes one value each time it is given, so it cannot swallow the files after it.
inline CLI::Option* add_list(CLI::App& app, const std::string& name, const std::string& placeholder,
                             std::vector<std::string>& target, const std::string& help) {
  CLI::Option* const option = add_value(
      app, name, placeholder, [&target](const std::string& value) { target.push_back(value); },
      help);
  return option->get_positional() ? option->expected(1, -1)->allow_extra_args()
                                  : option->take_all();
}

inline Parameter parameter_of(const CLI::Option& option, const std::string& usual_group) {
  Parameter parameter{.help = option.get_description(), .is_required = option.get_required()};
  if (option.get_positional()) {
    parameter.value = option.get_name();
    parameter.group = "Arguments";
    parameter.takes_many = option.get_allow_extra_args();
    return parameter;
  }
  for (const std::string& name : option.get_snames()) parameter.flags.push_back('-' + name);
  for (const std::string& name : option.get_lnames()) parameter.flags.push_back("--" + name);
  if (option.get_expected_min() > 0) parameter.value = option.get_type_name();
  parameter.group = option.get_group() == usual_group ? "Options" : option.get_group();
  return parameter;
}

inline Usage usage_of(const CLI::App& app) {
  Usage usage{.name = app.get_name(), .summary = app.get_description(), .notes = app.get_footer()};
  for (const CLI::Option* option : app.get_options())
    usage.parameters.push_back(parameter_of(*option, app.get_help_ptr()->get_group()));
  std::stable_partition(usage.parameters.begin(), usage.parameters.end(),
                        [](const Parameter& parameter) { return parameter.flags.empty(); });
  for (const CLI::App* command : app.get_subcommands({}))
    usage.commands.push_back(usage_of(*command));
  return usage;
}

}  // namespace puzzlebench
