pb_library(pb_comparison
  SOURCES answers.cpp comparison.cpp comparison_reports.cpp rounds.cpp run_comparison.cpp
  LINKS pb_results)
