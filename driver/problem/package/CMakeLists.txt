refute_library(package refute_compile yaml-cpp)
