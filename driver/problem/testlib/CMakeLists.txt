refute_library(testlib refute_core refute_infer)

refute_embed(refute_testlib proxy_random ${PROJECT_SOURCE_DIR}/gen/random.h)
foreach(part order pattern inventor answerer stream)
  refute_embed(refute_testlib proxy_${part} ${CMAKE_CURRENT_SOURCE_DIR}/proxy/${part}.h)
endforeach()
