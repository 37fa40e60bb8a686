add_library(samples STATIC courtyard.cpp fish.cpp glb_writer.cpp map_builder.cpp samples.cpp shapes.cpp)
target_link_libraries(samples PUBLIC TinyGLTF::TinyGLTF formats PRIVATE PkgConfig::stb fmt::fmt)

add_executable(make-samples main.cpp)
target_link_libraries(make-samples PRIVATE samples project)
