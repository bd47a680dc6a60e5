# The microbenchmarks.
