vesseld_require(civetweb civetweb.h libcivetweb-dev)
vesseld_require(curl curl/curl.h libcurl4-openssl-dev)

vesseld_layer(api)
vesseld_embed(vesseld_api OPENAPI_EXAMPLES openapi/examples.json)
target_link_libraries(vesseld_api PUBLIC vesseld_service
                      PRIVATE system::civetweb system::curl system::nettle ${CMAKE_DL_LIBS})

include(web/web.cmake)
