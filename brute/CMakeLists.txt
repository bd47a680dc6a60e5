refute_library(brute)
