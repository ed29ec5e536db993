vesseld_layer(physics)
target_link_libraries(vesseld_physics PUBLIC m)
