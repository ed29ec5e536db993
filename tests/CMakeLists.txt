vesseld_require(cmocka cmocka.h libcmocka-dev)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_link_libraries(test_support PUBLIC system::cmocka system::curl vesseld_api)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               VESSELD_BINARY="${PROJECT_BINARY_DIR}/vesseld")

include(postgres.cmake)

# The store's suite and the end-to-end suites run on both stores, but for these, which open none.
string(JOIN "|" storeless "^service\\.(fields|motion|resources)\\." "^service\\.plan_store$"
            "^api\\.(schemas|web)$" "^tools\\.(display|scripts)$")

# Each FOLDER/test_NAME.c is one program, and the test FOLDER.NAME.
file(GLOB_RECURSE suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(suite IN LISTS suites)
  string(REGEX REPLACE "test_(.*)\\.c$" "\\1" name ${suite})
  string(REPLACE "/" "." name ${name})
  if(name MATCHES "^cluster\\." AND NOT PostgreSQL_FOUND)
    skip_without_postgres(${name})
    continue()
  endif()
  add_executable(${name} ${suite})
  target_link_libraries(${name} PRIVATE test_support)
  # Only these run the binary, so the others build without it.
  if(name MATCHES "^(api|cluster|docs|fixtures|tools)\\.")
    target_link_libraries(${name} PRIVATE vesseld_cli)
    add_dependencies(${name} vesseld)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  if(name MATCHES "^cluster\\.")
    give_scratch_server(${name})
  elseif(name MATCHES "^(api|service|tools)\\.|^storage\\.sql\\.store$" AND
         NOT name MATCHES "${storeless}")
    repeat_on_postgres(${name})
  endif()
endforeach()

add_subdirectory(fuzz)
add_subdirectory(web)
add_subdirectory(openapi)

include(faults/faults.cmake)
if(TARGET guides)
  include(packaging/packaging.cmake)
endif()

add_custom_target(schemas COMMAND api.schemas --write COMMENT "Writing the JSON Schemas and OpenAPI")
