vesseld_layer(service)
target_link_libraries(vesseld_service PUBLIC vesseld_storage Threads::Threads)
