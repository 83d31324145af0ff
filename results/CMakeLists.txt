find_package(pugixml REQUIRED)

pb_compile_targets_whole()

pb_library(pb_results
  SOURCES journal.cpp latency_histogram.cpp records_json.cpp report_json.cpp report_text.cpp
          run_writer.cpp stored_run.cpp summary.cpp units.cpp
          report/junit.cpp report/markdown.cpp
  LINKS pb_base nlohmann_json::nlohmann_json pugixml::pugixml)
