pb_library(pb_comparison
  SOURCES answers.cpp change.cpp comparison.cpp comparison_json.cpp comparison_reports.cpp
          rounds.cpp run_comparison.cpp
  LINKS pb_results)

add_subdirectory(../history ../history)
