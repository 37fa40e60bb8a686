# scripts/packages lists the Debian packages that provide these. Nothing is downloaded here.
foreach(package assimp cereal CLI11 embree fmt glm meshoptimizer nlohmann_json TBB TinyGLTF)
    find_package(${package} CONFIG REQUIRED)
endforeach()
# From 1.0, glm refuses its gtx headers without this.
add_compile_definitions(GLM_ENABLE_EXPERIMENTAL)

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
