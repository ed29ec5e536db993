vesseld_require(civetweb civetweb.h libcivetweb-dev)

vesseld_layer(api)
target_link_libraries(vesseld_api PUBLIC vesseld_service PRIVATE system::civetweb ${CMAKE_DL_LIBS})
