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
pb_read_asset(run_page_html report/html/run_page.html)
pb_read_asset(run_page_js report/html/run_page.js)
pb_read_asset(plotting_js report/html/plotting.js)
pb_read_asset(chart_js ${PUZZLEBENCH_CHART_JS})
configure_file(report/html/assets.cpp.in assets.cpp @ONLY)
pb_library(pb_report_assets SOURCES ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)

pb_compile_targets_whole()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pb_library(pb_records SOURCES ${sources} LINKS pb_base nlohmann_json::nlohmann_json)

file(GLOB sources CONFIGURE_DEPENDS charts/*.cpp report/*.cpp report/html/*.cpp)
pb_library(pb_results SOURCES ${sources} LINKS pb_records pb_report_assets pugixml::pugixml)

add_subdirectory(gate)

file(GLOB sources CONFIGURE_DEPENDS tests/*_test.cpp gate/tests/*_test.cpp)
pb_test(results_test SOURCES ${sources} LINKS pb_comparison)
