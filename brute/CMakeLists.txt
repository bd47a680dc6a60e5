refute_library(brute)
# At -O2, g++ leaves the twins' small functions as calls, and a million cases take twice as long.
target_compile_options(refute_brute PRIVATE $<$<CONFIG:Release>:-O3>)
