file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(samples STATIC ${sources})
target_link_libraries(samples PUBLIC TinyGLTF::TinyGLTF formats PRIVATE PkgConfig::stb)
n64opt_compile_quickly(samples)

add_executable(make-samples ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
target_link_libraries(make-samples PRIVATE samples project)
n64opt_compile_quickly(make-samples)
