refute_library(report refute_core nlohmann_json::nlohmann_json)
refute_embed(refute_report report_css ${CMAKE_CURRENT_SOURCE_DIR}/page/report.css)
refute_embed(refute_report report_js ${CMAKE_CURRENT_SOURCE_DIR}/page/report.js)
