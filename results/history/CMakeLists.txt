pb_library(pb_history
  SOURCES levels.cpp store.cpp trend.cpp trend_charts.cpp trend_json.cpp trend_reports.cpp
  LINKS pb_results)

pb_test(history_test SOURCES tests/trend_test.cpp LINKS pb_history)
