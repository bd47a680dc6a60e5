refute_library(solvers hwy::hwy fmt::fmt)
