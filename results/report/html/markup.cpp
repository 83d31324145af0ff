#include "results/report/html/markup.hpp"

#include "core/base/input_error.hpp"

namespace puzzlebench {

std::string as_markup(std::string_view text) {
  std::string markup;
  for (const char letter : printable(text)) {
    if (std::string_view("&<>\"").find(letter) == std::string_view::npos) {
      markup += letter;
    } else {
      markup += fmt::format("&#{};", static_cast<int>(letter));
    }
  }
  return markup;
}

Html html_each(const char* pattern, const std::vector<std::string>& texts) {
  Html all;
  for (const std::string& text : texts) all += html(pattern, text);
  return all;
}

Html html_table(std::string_view kind, const std::vector<std::string>& titles, const Html& rows) {
  return html(R"(<div class="scroll"><table class="{}"><thead><tr>{}<tbody>{}</table></div>)", kind,
              html_each("<th>{}", titles), rows);
}

}  // namespace puzzlebench
