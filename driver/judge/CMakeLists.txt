refute_library(judge refute_run)
