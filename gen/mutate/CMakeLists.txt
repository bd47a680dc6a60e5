refute_library(mutate refute_format)
# g++ 12 takes a call through a pointer to a member for the read of an unset virtual table.
target_compile_options(refute_mutate PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
