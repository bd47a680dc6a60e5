refute_library(gen fmt::fmt)
add_subdirectory(builtin)
add_subdirectory(format)
add_subdirectory(infer)
