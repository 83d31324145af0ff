find_package(pugixml REQUIRED)
find_file(PUZZLEBENCH_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED
  DOC "Chart.js 3, from the package libjs-chart.js")

# Sets `variable` to the file's text. A change to the file configures the build again.
function(pb_read_asset variable path)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

pb_read_asset(page_html report/html/page.html)
pb_read_asset(page_css report/html/page.css)
pb_read_asset(page_js report/html/page.js)
pb_read_asset(plotting_js report/html/plotting.js)
pb_read_asset(chart_js ${PUZZLEBENCH_CHART_JS})
configure_file(report/html/assets.cpp.in assets.cpp @ONLY)
pb_library(pb_report_assets SOURCES ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)

pb_compile_targets_whole()

pb_library(pb_results
  SOURCES evidence.cpp journal.cpp latency_histogram.cpp output_path.cpp records_json.cpp
          run_writer.cpp stored_run.cpp summary.cpp time_sample.cpp times.cpp units.cpp
          report/csv.cpp report/csv_report.cpp report/json_report.cpp report/junit.cpp
          report/junit_report.cpp report/markdown.cpp report/markdown_report.cpp
          report/table.cpp report/text_report.cpp report/wording.cpp
          report/html/chart_data.cpp report/html/failure_cards.cpp report/html/html_report.cpp
          report/html/markup.cpp report/html/tables.cpp
  LINKS pb_base pb_report_assets nlohmann_json::nlohmann_json pugixml::pugixml)

add_subdirectory(gate)

file(GLOB sources CONFIGURE_DEPENDS tests/*_test.cpp gate/tests/*_test.cpp)
pb_test(results_test SOURCES ${sources} LINKS pb_comparison)
