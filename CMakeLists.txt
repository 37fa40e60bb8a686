cmake_minimum_required(VERSION 3.22)
project(n64opt VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

option(N64OPT_TESTS "Build the tests and the benchmarks" OFF)
option(N64OPT_WERROR "Treat warnings as errors" OFF)
option(N64OPT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/BuildTime.cmake)

# One target for each folder. It links only what it may include, and scripts/lint checks the includes.
function(n64opt_library name folder)
    cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.c)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PUBLIC ${ARG_PUBLIC} PRIVATE fmt::fmt ${ARG_PRIVATE})
    n64opt_compile_quickly(${name})
endfunction()

n64opt_library(report lib PUBLIC glm::glm nlohmann_json::nlohmann_json
    PRIVATE TBB::tbb PkgConfig::utf8proc PkgConfig::xxhash embree PkgConfig::stb meshoptimizer::meshoptimizer)
# TinyGLTF must come before Assimp, whose Draco library exports an older TinyGLTF with another layout.
n64opt_library(formats formats PUBLIC report nlohmann_json::nlohmann_json
    PRIVATE TinyGLTF::TinyGLTF assimp::assimp PkgConfig::stb PkgConfig::zip cereal::cereal
    meshoptimizer::meshoptimizer)
set_source_files_properties(formats/read/isolated.cpp PROPERTIES COMPILE_DEFINITIONS N64OPT_SANITIZED=$<BOOL:${N64OPT_SANITIZE}>)

# Defines a function of formats/write/embedded.h, which gives the text of each file in a folder.
function(n64opt_embed function folder)
    file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    foreach(path ${files})
        cmake_path(GET path FILENAME name)
        file(READ ${path} text)
        string(APPEND table "SourceFile{\"${name}\", R\"embedded(${text})embedded\"},\n")
    endforeach()
    configure_file(formats/write/embedded.cpp.in ${function}.cpp @ONLY)
    target_sources(formats PRIVATE ${PROJECT_BINARY_DIR}/${function}.cpp)
endfunction()
n64opt_embed(runtimeSources lib/runtime)
n64opt_embed(reportSources formats/report/page)

n64opt_library(project cli/project PUBLIC formats PRIVATE PkgConfig::xxhash)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(n64opt ${cli_sources})
target_link_libraries(n64opt PRIVATE project CLI11::CLI11)
n64opt_compile_quickly(n64opt)
set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_DEFINITIONS N64OPT_VERSION="${PROJECT_VERSION}")

include(cmake/Install.cmake)

if(N64OPT_TESTS)
    enable_testing()
    add_subdirectory(sample_data/generator)
    add_subdirectory(tests)
endif()
