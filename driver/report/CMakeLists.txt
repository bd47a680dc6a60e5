refute_library(report refute_core nlohmann_json::nlohmann_json)
