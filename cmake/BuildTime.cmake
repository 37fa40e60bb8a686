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

# A precompiled header can be used only with the options that made it, so there is one for each level of
# optimisation. It holds what most files include, and the `HEADERS`. None of our own is among them, so that
# editing one rebuilds no more than it must.
add_custom_target(precompiled_headers)
function(n64opt_precompile name)
    cmake_parse_arguments(ARG "" "" "OPTIONS;HEADERS" ${ARGN})
    file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    add_dependencies(precompiled_headers ${name})
    target_link_libraries(${name} PRIVATE fmt::fmt glm::glm)
    target_compile_options(${name} PRIVATE ${ARG_OPTIONS})
    set(headers algorithm array bit cmath cstdint cstring filesystem functional limits map memory numbers numeric
        optional set span stdexcept string string_view utility variant vector fmt/format.h glm/glm.hpp ${ARG_HEADERS})
    list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
    target_precompile_headers(${name} PRIVATE ${headers})
endfunction()

# Compiles a target with one of those headers, and so with its options.
function(n64opt_use_headers target headers)
    target_link_libraries(${target} PRIVATE fmt::fmt glm::glm)
    target_compile_options(${target} PRIVATE $<TARGET_PROPERTY:${headers},COMPILE_OPTIONS>)
    target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

# Hot code touches each vertex, texel or byte. Glue handles settings, manifests, messages and flags.
n64opt_precompile(common_headers)
if(N64OPT_SANITIZE)
    n64opt_precompile(glue_headers OPTIONS -O0)
    set(N64OPT_GLUE "^(cli|formats)/")
else()
    n64opt_precompile(glue_headers OPTIONS $<$<CONFIG:Release>:-O1>)
    set(N64OPT_GLUE "^(cli|formats|tests)/")
endif()
set(N64OPT_NOT_GLUE "/read/|/packed")

# Gives each file of a target the optimisation that it needs, and a precompiled header. Call it once the target
# has its sources and its libraries.
function(n64opt_compile_quickly target)
    set(hot)
    set(glue)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
        if(path MATCHES "${N64OPT_GLUE}" AND NOT path MATCHES "${N64OPT_NOT_GLUE}")
            list(APPEND glue ${source})
        else()
            list(APPEND hot ${source})
        endif()
        if(path MATCHES "\\.c$")
            set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        elseif(N64OPT_SANITIZE AND path MATCHES "^lib/rdp/|/rsp/")
            # Sanitized tests spend most of their time in the simulator.
            set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
        endif()
    endforeach()

    if(NOT hot)
        n64opt_use_headers(${target} glue_headers)
    elseif(hot MATCHES "\\.cpp")
        n64opt_use_headers(${target} common_headers)
    endif()

    # A target has only one precompiled header, so the glue of a mixed one is compiled apart.
    if(hot AND glue)
        get_target_property(libraries ${target} LINK_LIBRARIES)
        add_library(${target}_glue OBJECT ${glue})
        target_link_libraries(${target}_glue PRIVATE ${libraries})
        n64opt_use_headers(${target}_glue glue_headers)
        set_property(TARGET ${target} PROPERTY SOURCES ${hot} $<TARGET_OBJECTS:${target}_glue>)
    endif()
endfunction()
