# The microbenchmarks. solvers.py turns their times into rows of the benchmark table.
find_package(benchmark REQUIRED)

add_executable(solvers_benchmark solvers_benchmark.cpp solver_baselines.cpp)
target_link_libraries(solvers_benchmark PRIVATE refute_gen_builtin benchmark::benchmark)
# The baselines get the most that the compiler can do for them.
target_compile_options(solvers_benchmark PRIVATE $<$<CONFIG:Release>:-O3>)
