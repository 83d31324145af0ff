// The page's files, as they were when the program was built.
#pragma once

#include <string_view>

namespace puzzlebench::assets {

extern const std::string_view page_html, page_css, plotting_js, chart_js, run_page_html,
    run_page_js;

}  // namespace puzzlebench::assets
