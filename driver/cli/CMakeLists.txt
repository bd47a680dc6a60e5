refute_library(cli refute_problem refute_search refute_shrink refute_report Boost::program_options)
set_source_files_properties(options_table.cpp PROPERTIES
                            COMPILE_DEFINITIONS REFUTE_VERSION="${PROJECT_VERSION}")

add_executable(refute main.cpp)
target_link_libraries(refute PRIVATE refute_cli)
set_target_properties(refute PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
