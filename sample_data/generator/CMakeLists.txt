add_library(samples STATIC glb_writer.cpp samples.cpp shapes.cpp)
target_link_libraries(samples PUBLIC TinyGLTF::TinyGLTF formats PRIVATE PkgConfig::stb)

add_executable(make-samples main.cpp)
target_link_libraries(make-samples PRIVATE samples project)
