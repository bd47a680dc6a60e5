refute_library(cases refute_judge)
