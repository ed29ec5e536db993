# The programs.
vesseld_require(curl curl/curl.h libcurl4-openssl-dev)

add_subdirectory(bench)
if(TARGET vesseld_api)
  add_subdirectory(cli)
endif()
