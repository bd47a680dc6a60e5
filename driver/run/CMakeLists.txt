refute_library(run refute_compile)
