// A way is a channel, such as a file that is named last, and a layout. Each channel goes through
// the layouts in turn, and the likeliest channel is tried next.
#include "runner/init/input_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "core/base/placeholders.hpp"
#include "core/base/program_log.hpp"

namespace puzzlebench {
namespace {

using namespace std::literals;

constexpr auto search_time = 30s;  // On a busy machine, a rare layout is reached late.
constexpr uint64_t probes = 3;

std::vector<PluginOptions> usual_layouts(bool has_own_rows) {
  using Option = PluginOptions::value_type;
  const Option rows{"layout", "rows"};
  const Option zero{"blank", "0"};
  const Option spaced{"separator", " "};
  const Option commas{"separator", ","};
  const Option count{"header", "{count}"};
  const auto blank = [](const char* symbol) { return Option("blank", symbol); };
  const auto title = [](const char* text) { return Option("title", text); };
  if (has_own_rows) {
    return {{},
            {rows},
            {rows, blank("#")},
            {rows, blank("?")},
            {count},
            {spaced},
            {rows, spaced},
            {blank("#")},
            {blank("?")},
            {title("{height} {width} {total}")},
            {rows, title("{height} {width}")},
            {rows, title("{width} {height}")},
            {rows, commas}};
  }
  return {{},
          {zero},
          {rows, spaced, zero},
          {rows},
          {rows, zero},
          {count},
          {count, zero},
          {count, rows, spaced, zero},
          {count, rows, zero},
          {count, rows},
          {rows, spaced},
          {rows, commas, zero},
          {spaced, zero},
          {commas, zero},
          {rows, title("% {number}")},
          {rows, zero, title("Grid {number}")},
          {rows, spaced, zero, title("{width}")},
          {blank("-")},
          {blank("_")},
          {blank("x")},
          {blank("*")}};
}

// Text as it is comes first, then the boards that a function may want, and then other text.
std::vector<PluginOptions> layouts_for(const Command& typed, bool has_own_rows) {
  std::vector<PluginOptions> layouts = usual_layouts(has_own_rows);
  if (typed.function.empty()) return layouts;
  std::vector<PluginOptions> forms{{{"layout", "lists"}}};
  if (!has_own_rows) {
    forms.clear();
    for (const char* blank : {"0", ".", "-1", "None"})
      forms.push_back({{"layout", "lists"}, {"blank", blank}});
    forms.push_back({{"layout", "array"}, {"blank", "0"}});
  }
  std::vector<PluginOptions> boards;
  for (const PluginOptions& form : forms) {
    boards.push_back(form);
    boards.emplace_back(form).emplace_back("in_place", "true");
  }
  layouts.insert(layouts.begin() + 1, boards.begin(), boards.end());
  return layouts;
}

struct Channel {
  Texts words;
  double doubt;
  size_t most_layouts = SIZE_MAX;
  size_t layouts_tried = 0, timeouts = 0;
  std::string last_log;
};

bool is_fixed(const Command& typed) {
  return !typed.function.empty() || typed.has(input_placeholder) || typed.has(instance_placeholder);
}

Texts with_words(Texts words, const Texts& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

std::vector<Channel> usual_channels(const Command& typed) {
  std::vector<Channel> channels{{typed.words, 0}};
  if (is_fixed(typed)) return channels;
  const auto add = [&](const Texts& more, double doubt) {
    if (typed.has(output_placeholder) && more.back() == "{output}") return;
    constexpr size_t layouts_for_a_guess = 5;
    channels.push_back(
        {with_words(typed.words, more), doubt, doubt > 1 ? layouts_for_a_guess : SIZE_MAX});
  };
  add({"{input}"}, 0.1);
  add({"{input}", "{output}"}, 0.2);
  add({"{instance}"}, 0.3);
  for (const char* flag : {"-i", "-f", "--input", "--file"}) add({flag, "{input}"}, 6);
  for (const char* flag : {"-p", "--puzzle"}) add({flag, "{instance}"}, 6);
  add({"-i", "{input}", "-o", "{output}"}, 7);
  add({"{input}.txt"}, 8);
  // The file may come before the options, unless one of those could be taken for an output file.
  const auto is_file = [](const std::string& word) {
    std::error_code not_a_path;
    return std::filesystem::exists(word, not_a_path);
  };
  Texts words = typed.words;
  const auto after_files = std::find_if(words.rbegin(), words.rend() - 1, is_file).base();
  if (after_files != words.end()) {
    words.insert(after_files, "{input}");
    channels.push_back({words, 1.5});
  }
  return channels;
}

// Such as ".matrix" in "usage: solver FILE.matrix". If there are `quotes`, it has to stand in them.
std::set<std::string> extensions_in(std::string_view text, std::string_view quotes) {
  constexpr std::string_view no_input =
      " .cc .cpp .go .java .jar .js .pl .py .rb .rs .sh .com .org"  // Code.
      " .bss .comment .data .dynamic .dynstr .dynsym .fini .got .init .interp .plt .rodata"  // ELF.
      " .shstrtab .strtab .symtab .tbss .tdata .text ";
  std::set<std::string> found;
  for (size_t dot = text.find('.', 1); dot != std::string::npos; dot = text.find('.', dot + 1)) {
    const size_t end = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz", dot + 1);
    const std::string_view word = text.substr(dot, end - dot);
    const bool is_quoted = quotes.find(text[dot - 1]) != std::string::npos &&
                           end != std::string::npos && text[end] == text[dot - 1];
    if (word.size() > 2 && (quotes.empty() || is_quoted) &&
        no_input.find(fmt::format(" {} ", word)) == std::string::npos) {
      found.emplace(word);
    }
  }
  return found;
}

// A program that passes over other files in silence still has the extension in its code.
std::set<std::string> extensions_in_file(const std::string& word) {
  std::error_code not_a_path;
  if (!std::filesystem::is_regular_file(word, not_a_path)) return {};
  std::string start(size_t{1} << 20, '\n');
  std::ifstream(word).read(start.data(), std::ssize(start));
  return extensions_in(start, "\"'\0"sv);
}

class InputSearch {
 public:
  InputSearch(const Command& typed, Trials& trials, std::vector<FailedWay>& failed)
      : typed_(typed),
        trials_(trials),
        failed_(failed),
        layouts_(layouts_for(typed, has_rows(trials.puzzle().facts().easiest))),
        channels_(usual_channels(typed)) {}

  std::optional<Command> run() {
    const auto deadline = std::chrono::steady_clock::now() + search_time;
    while (!channels_.empty() && std::chrono::steady_clock::now() < deadline) {
      const auto channel = std::ranges::min_element(channels_, {}, &Channel::doubt);
      Command command = typed_;
      command.words = channel->words;
      command.feeds_many = !typed_.function.empty();
      for (const auto& [key, value] : layouts_[channel->layouts_tried++]) {
        command.convention.add("input." + key, value);
      }
      if (works(command)) return command;
      learn(*channel, failed_.back().miss);
    }
    return try_with_more_time();
  }

 private:
  bool works(Command& command) {
    const Texts instances = trials_.generate(recipes_for(command, trials_.puzzle()).easy, probes);
    std::optional<Miss> miss = trials_.find_miss(command, instances);
    if (miss && miss->reason.ends_with(after_answers_hint)) {
      command.convention.add("statuses", "0");
      command.convention.add("statuses", std::to_string(*miss->status));
      miss = trials_.find_miss(command, instances);
    }
    if (miss) failed_.push_back({command, *miss});
    return !miss;
  }

  // A program that says the same whatever it is given is probably not listening there.
  void learn(Channel& channel, const Miss& miss) {
    channel.doubt += std::exchange(channel.last_log, miss.log) == miss.log ? 1 : 0.5;
    channel.timeouts += miss.outcome == Outcome::timeout ? 1 : 0;
    const bool is_first_try = channel.layouts_tried == 1;
    const Texts words = channel.words;
    std::erase_if(channels_, [&](const Channel& one) {
      constexpr size_t most_timeouts = 3;
      return one.layouts_tried == std::min(layouts_.size(), one.most_layouts) ||
             one.timeouts == most_timeouts ||
             (miss.has_grid && one.words != words && words != typed_.words);
    });
    if (!is_first_try || is_fixed(typed_)) return;
    for (Channel& other : channels_) {
      const std::string& flag = other.words[std::min(typed_.words.size(), other.words.size() - 1)];
      const bool is_mentioned = flag.starts_with('-') && words == typed_.words &&
                                miss.log.find(flag) != std::string::npos;
      if (is_mentioned && other.layouts_tried == 0) other = {other.words, 0.4};
    }
    const bool is_trace = miss.log.find("Traceback") != std::string::npos ||
                          miss.log.find("Exception") != std::string::npos;
    if (!is_trace) add_extensions(extensions_in(miss.log, ""), 0.4);
    if (words != typed_.words) return;
    for (const std::string& word : words) add_extensions(extensions_in_file(word), 1.2);
  }

  void add_extensions(const std::set<std::string>& found, double doubt) {
    for (const std::string& extension : found) {
      constexpr size_t most_extensions = 4;
      if (extensions_.size() == most_extensions || !extensions_.insert(extension).second) continue;
      channels_.push_back({with_words(typed_.words, {"{input}" + extension}), doubt});
    }
  }

  std::optional<Command> try_with_more_time() {
    const auto is_late = [](const FailedWay& way) { return way.miss.outcome == Outcome::timeout; };
    const auto late = std::ranges::find_if(failed_, is_late);
    if (late == failed_.end()) return std::nullopt;
    Command command = late->command;
    trials_.time_limit = LimitSettings().time;
    return works(command) ? std::optional(command) : std::nullopt;
  }

  const Command& typed_;
  Trials& trials_;
  std::vector<FailedWay>& failed_;
  std::vector<PluginOptions> layouts_;
  std::vector<Channel> channels_;
  std::set<std::string> extensions_;
};

}  // namespace

std::optional<Command> find_input(const Command& typed, Trials& trials,
                                  std::vector<FailedWay>& failed) {
  return InputSearch(typed, trials, failed).run();
}

std::optional<Command> find_input_for_many(const Command& typed, const Command& one,
                                           Trials& trials) {
  if (one.feeds_many) return one;
  const Texts instances = trials.generate(recipes_for(one, trials.puzzle()).easy, probes);
  std::vector<Texts> channels{one.words};
  if (!is_fixed(typed)) channels.push_back(with_words(typed.words, {"{input}"}));
  const bool has_gaps =
      one.convention.values("input.layout") == Texts{"rows"} || has_rows(instances.front());
  for (const Texts& words : channels) {
    for (const PluginOptions& more :
         {PluginOptions(), {{"input.gap", "false"}}, {{"input.header", "{count}"}}}) {
      if (!more.empty() && more[0].first == "input.gap" && !has_gaps) continue;
      Command many = one;
      many.words = words;
      many.feeds_many = true;
      for (const auto& [key, value] : more) many.convention.add(key, value);
      if (!many.has(instance_placeholder) && !trials.find_miss(many, instances)) return many;
    }
  }
  return std::nullopt;
}

const Recipes& recipes_for(const Command& command, const Puzzle& puzzle) {
  const PuzzleFacts& facts = puzzle.facts();
  const bool is_headless = facts.headless_recipes && command.convention.has("input.layout");
  return is_headless ? *facts.headless_recipes : facts.recipes;
}

}  // namespace puzzlebench
