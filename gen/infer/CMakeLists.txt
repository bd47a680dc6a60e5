refute_library(infer refute_format)
