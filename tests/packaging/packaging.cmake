# Each packaging/test_NAME.sh is the test packaging.NAME.
file(GLOB scripts CONFIGURE_DEPENDS packaging/test_*.sh)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.sh$" "packaging.\\1" name ${script})
  add_test(NAME ${name} COMMAND ${script} ${PROJECT_BINARY_DIR} ${PROJECT_VERSION})
  # Every installation rewrites the list of its files in the build folder.
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 RESOURCE_LOCK manifest)
endforeach()
