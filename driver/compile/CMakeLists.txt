refute_library(compile refute_core)
