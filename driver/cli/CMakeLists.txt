refute_library(cli refute_usecases refute_report Boost::program_options)
target_compile_definitions(refute_cli PRIVATE REFUTE_VERSION="${PROJECT_VERSION}")

add_executable(refute main.cpp)
target_link_libraries(refute PRIVATE refute_cli)
set_target_properties(refute PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
