# Each NAME_fuzzer.cpp is a target, with its inputs in corpus/NAME/. It becomes a libFuzzer program
# under REFUTE_FUZZERS, and otherwise a test that replays those inputs with any compiler.

# The libraries of the folders that FILE includes from, so that a target builds no more than it uses.
function(libraries_used_by file result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(STRINGS ${file} lines REGEX "^#include \"")
  set(libraries)
  foreach(line ${lines})
    string(REGEX REPLACE "^#include \"([^\"]*)\".*" "${PROJECT_SOURCE_DIR}/\\1" header "${line}")
    cmake_path(GET header PARENT_PATH folder)
    if(folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
      libraries_used_by(${header} found)
    else()
      get_directory_property(found DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
      cmake_path(GET folder FILENAME name)
      list(FILTER found INCLUDE REGEX "^refute_(gen_)?${name}$")
    endif()
    list(APPEND libraries ${found})
  endforeach()
  set(${result} ${libraries} PARENT_SCOPE)
endfunction()

if(NOT REFUTE_FUZZERS)
  add_library(fuzz_replay OBJECT replay.cpp)
  target_link_libraries(fuzz_replay PRIVATE refute_options)
  set(engine fuzz_replay)
elseif(DEFINED ENV{LIB_FUZZING_ENGINE})
  # Whoever names the engine also chooses the instrumentation, in CXXFLAGS.
  separate_arguments(engine UNIX_COMMAND "$ENV{LIB_FUZZING_ENGINE}")
else()
  target_compile_options(refute_options INTERFACE -O1 -gline-tables-only -fno-omit-frame-pointer
                         -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
                         -D_GLIBCXX_ASSERTIONS
                         -fsanitize-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/unchecked.txt
                         -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/unguided.txt)
  target_link_options(refute_options INTERFACE -fsanitize=address,undefined)
  set(engine -fsanitize=fuzzer)
endif()

add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM target)
  string(REGEX REPLACE "_fuzzer$" "" name ${target})
  libraries_used_by(${source} libraries)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE refute_options ${libraries} ${engine})
  add_dependencies(fuzzers ${target})
  if(NOT REFUTE_FUZZERS)
    target_compile_options(${target} PRIVATE -O0)  # a replay is short, and optimising is not
    add_test(NAME corpus_${name} COMMAND ${target} ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
  endif()
endforeach()

# This code mostly compares positions and sizes, which are not bytes of the input. Tracing those
# comparisons would take a quarter of the time, and teach the fuzzer little.
if(REFUTE_FUZZERS AND NOT DEFINED ENV{LIB_FUZZING_ENGINE})
  add_library(untraced_comparisons INTERFACE)
  target_compile_options(untraced_comparisons INTERFACE -fno-sanitize-coverage=trace-cmp)
  set(inference layout columns rules draft probe guess)
  list(TRANSFORM inference PREPEND refute_infer_)
  foreach(target refute_gen refute_format refute_infer ${inference} refute_mutate refute_shrink
          infer_fuzzer shrink_fuzzer)
    target_link_libraries(${target} PRIVATE untraced_comparisons)
  endforeach()
endif()
# libFuzzer's usual name for a build that may do less work for each input.
if(REFUTE_FUZZERS)
  target_compile_definitions(refute_infer_layout PUBLIC FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endif()
# The targets link these but run little or nothing of them, so optimising would only slow the build.
if(REFUTE_FUZZERS)
  add_library(unoptimised INTERFACE)
  target_compile_options(unoptimised INTERFACE -O0)
  foreach(name builtin cases compile counterexample problem run search testlib usecases)
    target_link_libraries(refute_${name} PRIVATE unoptimised)
  endforeach()
endif()
