refute_library(mutate refute_gen)
