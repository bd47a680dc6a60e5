refute_library(testlib refute_core refute_infer)

foreach(part random patterns text)
  refute_embed(refute_testlib proxy_${part} ${PROJECT_SOURCE_DIR}/gen/${part}.h)
endforeach()
foreach(part request pattern value_generator answerer stream)
  refute_embed(refute_testlib proxy_${part} ${CMAKE_CURRENT_SOURCE_DIR}/proxy/${part}.h)
endforeach()
