refute_library(gen_builtin refute_gen refute_solvers)
# g++ 12 takes a call through a pointer to a member for the read of an unset virtual table.
target_compile_options(refute_gen_builtin PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
