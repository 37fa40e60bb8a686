# What keeps a clean build short: ccache, precompiled headers, little optimisation for glue, and a fast linker.
include(CheckLinkerFlag)

find_program(CCACHE ccache)
if(CCACHE)
    # Paths relative to the checkout let one clone reuse another's objects. The sloppiness and the two flags are
    # what ccache's manual asks for with precompiled headers.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
    add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fpch-preprocess>
        "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

check_linker_flag(CXX -fuse-ld=mold N64OPT_HAS_MOLD)
if(N64OPT_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
endif()

# Makes a target whose precompiled header others can use. It holds what most files include, and the headers
# given. None of our own is among them, so that editing one rebuilds no more than it must.
function(n64opt_precompile name)
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE fmt::fmt glm::glm)
    set(headers algorithm array bit cmath cstdint cstring filesystem functional limits map memory numbers numeric
        optional set span stdexcept string string_view utility variant vector fmt/format.h glm/glm.hpp ${ARGN})
    list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
    target_precompile_headers(${name} PRIVATE ${headers})
endfunction()

n64opt_precompile(common_headers)

# Glue is optimised less, with the same precompiled header. Recent versions of Clang do not allow that. GCC does
# if the processor's options agree, and from version 13 one of those depends on the optimisation.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_BUILD_TYPE STREQUAL Release AND NOT N64OPT_SANITIZE)
    set(N64OPT_GLUE_OPTIONS -O1)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        list(APPEND N64OPT_GLUE_OPTIONS -munroll-only-small-loops)
    endif()
endif()

# Gives a target's C++ files the common precompiled header, and each file the optimisation that it needs.
function(n64opt_compile_quickly target)
    get_target_property(sources ${target} SOURCES)
    if(NOT sources MATCHES "\\.cpp")
        return()
    endif()
    target_link_libraries(${target} PRIVATE fmt::fmt glm::glm)
    target_precompile_headers(${target} REUSE_FROM common_headers)

    foreach(source IN LISTS sources)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
        if(path MATCHES "\\.c$")
            set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        elseif(N64OPT_SANITIZE AND path MATCHES "^lib/(rcp|rdp)/")
            # Sanitized tests spend most of their time in the simulator.
            set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
        elseif(path MATCHES "^(cli|formats|tests)/" AND NOT path MATCHES "/read/|/packed|/c_source")
            # Glue handles settings, manifests, messages and flags, and never each vertex, texel or byte.
            set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "${N64OPT_GLUE_OPTIONS}")
        endif()
    endforeach()
endfunction()
