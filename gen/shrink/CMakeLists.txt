refute_library(shrink refute_gen)
