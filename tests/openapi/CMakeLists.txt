# Each NAME.test.ts is the test openapi.NAME, which holds the service to its OpenAPI document. They
# are staged and run as the web map's are, but have packages of their own, which only tests need.
if(NOT VESSELD_WEB OR NOT NPM)
  return()
endif()

set(stage ${PROJECT_BINARY_DIR}/openapi)
file(MAKE_DIRECTORY ${stage}/api ${stage}/tests)
foreach(folder api/web tests/web tests/openapi)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${stage}/${folder} SYMBOLIC)
endforeach()
set(install ${CMAKE_COMMAND} -Dsource=${CMAKE_CURRENT_SOURCE_DIR} -Dfolder=${stage}
            -P ${PROJECT_SOURCE_DIR}/tools/cmake/npm.cmake)
set(run ${PROJECT_SOURCE_DIR}/tests/web/run.sh)

add_test(NAME openapi.packages COMMAND ${install})
set_tests_properties(openapi.packages PROPERTIES FIXTURES_SETUP openapi_packages)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.ts)
foreach(suite IN LISTS suites)
  string(REPLACE ".test.ts" "" name ${suite})
  add_test(NAME openapi.${name} COMMAND ${run} tests/openapi/${suite} WORKING_DIRECTORY ${stage})
  set_tests_properties(openapi.${name} PROPERTIES TIMEOUT 600 FIXTURES_REQUIRED openapi_packages)
endforeach()

add_custom_target(examples COMMAND ${install} COMMAND ${run} tests/openapi/record.ts
                  WORKING_DIRECTORY ${stage} VERBATIM COMMENT "Recording the OpenAPI examples")
add_dependencies(examples vesseld)

add_custom_target(openapi-check COMMAND ${install}
                  COMMAND node_modules/.bin/tsc --project ${stage}/tests/openapi
                  WORKING_DIRECTORY ${stage} VERBATIM)
add_dependencies(web-check openapi-check)
