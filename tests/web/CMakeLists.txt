# Each NAME.test.ts is the test web.NAME, which drives the page in headless Chromium.
if(NOT VESSELD_WEB OR NOT NPM)
  return()
endif()

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.ts)
foreach(suite IN LISTS suites)
  string(REPLACE ".test.ts" "" name ${suite})
  add_test(NAME web.${name} WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/web
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh tests/web/${suite})
  set_tests_properties(web.${name} PROPERTIES TIMEOUT 600)
endforeach()
