refute_library(package refute_compile yaml-cpp pugixml::pugixml nlohmann_json::nlohmann_json)
