refute_library(search refute_judge)
