# Each NAME_test.py drives the built refute.
find_package(Python3 3.11 REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script ${scripts})
  cmake_path(GET script STEM name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "REFUTE=$<TARGET_FILE:refute>;XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache")
endforeach()
