vesseld_require(jansson jansson.h libjansson-dev)
vesseld_require(double-conversion double-conversion/double-conversion.h libdouble-conversion-dev)
vesseld_require(erfa erfa.h liberfa-dev)

vesseld_layer(schema)
vesseld_embed(vesseld_schema BUILTIN_SYSTEMS builtin/systems/*.json)
vesseld_embed(vesseld_schema BUILTIN_CATALOG builtin/catalog.json)
target_link_libraries(vesseld_schema PUBLIC vesseld_physics system::jansson
                                     PRIVATE system::double-conversion system::erfa Threads::Threads)
