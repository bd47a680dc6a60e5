refute_library(solvers hwy::hwy fmt::fmt)
# Highway includes this file again for each vector target.
set_source_files_properties(heater_solver.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
