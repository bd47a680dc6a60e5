# The code that runs inside, or beside, a user's program. It is embedded in refute, so it takes none
# of refute's own flags: a sanitizer or a fuzzer's coverage hooks would end up in that program.
set(CMAKE_C_FLAGS "")
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
set(CMAKE_C_FLAGS_${build_type} "-O2")
set(CMAKE_EXE_LINKER_FLAGS "")
set(CMAKE_MODULE_LINKER_FLAGS "")
set(CMAKE_C_STANDARD 11)
set(CMAKE_UNITY_BUILD OFF)
# A static library here holds other targets' object files, so it must wait for them.
set(CMAKE_OPTIMIZE_DEPENDENCIES OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE)
# The snapshot jumps between stacks, which the hardened longjmp refuses.
add_compile_options(${REFUTE_WARNINGS} -U_FORTIFY_SOURCE)

add_library(runtime_server OBJECT channel.c cleanup.c supervisor.c watch.c working_folder.c)
add_library(runtime_snapshot OBJECT guard.c heap.c page_copy.c pages.c snapshot.c)

add_executable(runtime_launcher launcher.c probe.c)
add_library(runtime_shared MODULE clock.c hosted.c interpreter.c preloaded.c)
add_library(runtime_static STATIC clock.c destructors.c linked.c machine_code.c prologue.c streams.c
                                  text.c)
add_library(runtime_trace STATIC fill.c trace.c)
foreach(target runtime_launcher runtime_shared runtime_static)
  target_link_libraries(${target} PRIVATE runtime_server)
endforeach()
target_compile_definitions(runtime_shared PRIVATE REFUTE_PRELOADED)
target_link_libraries(runtime_shared PRIVATE runtime_snapshot ${CMAKE_DL_LIBS})
target_link_libraries(runtime_static PRIVATE runtime_snapshot)
# Bound at once, so that no forked child has to look a function up again.
target_link_options(runtime_shared PRIVATE -Wl,-z,now)
