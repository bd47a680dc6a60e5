refute_library(manual refute_cli)
add_executable(write_manual main.cpp)
target_link_libraries(write_manual PRIVATE refute_manual)

set(files refute.1 refute.bash _refute)
add_custom_command(OUTPUT ${files} COMMAND write_manual DEPENDS write_manual VERBATIM)
add_custom_target(manual ALL DEPENDS ${files})
