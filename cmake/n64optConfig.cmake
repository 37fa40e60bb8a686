# find_package(n64opt) gives:
#
#   n64opt::n64opt     the program
#   n64opt::runtime    the runtime's C, compiled into the targets that link it
#   N64OPT_SCHEMA      the JSON Schema of n64opt.json
#
#   n64opt_add_assets(TARGET [ASSETS FILE...] [ANIMATED FILE...] [CONFIG FILE] [OPTIONS FLAG...])
#
# The function converts each file with a command of its own, and compiles the C into TARGET, which can then
# include NAME.h. ANIMATED is for models with clips, which are in a second C file.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

get_filename_component(n64opt_root "${CMAKE_CURRENT_LIST_DIR}/../../.." REALPATH)
set(N64OPT_SCHEMA "${n64opt_root}/share/n64opt/n64opt.schema.json")

if(NOT TARGET n64opt::n64opt)
    add_executable(n64opt::n64opt IMPORTED)
    set_target_properties(n64opt::n64opt PROPERTIES IMPORTED_LOCATION "${n64opt_root}/bin/n64opt")

    file(GLOB n64opt_sources "${n64opt_root}/share/n64opt/runtime/*.c")
    add_library(n64opt::runtime INTERFACE IMPORTED)
    target_sources(n64opt::runtime INTERFACE ${n64opt_sources})
    target_include_directories(n64opt::runtime INTERFACE "${n64opt_root}/share/n64opt/runtime")
    target_compile_options(n64opt::runtime INTERFACE -ffp-contract=off)
endif()

function(n64opt_add_assets target)
    cmake_parse_arguments(PARSE_ARGV 1 ARG "" "CONFIG" "ASSETS;ANIMATED;OPTIONS")
    if(ARG_CONFIG)
        list(APPEND ARG_OPTIONS --config "${ARG_CONFIG}")
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_assets")
    foreach(asset IN LISTS ARG_ASSETS ARG_ANIMATED)
        get_filename_component(name "${asset}" NAME_WLE)
        set(stem "${folder}/${name}")
        set(sources "${stem}.c" "${stem}.h")
        if(asset IN_LIST ARG_ANIMATED)
            list(APPEND sources "${stem}.clips.c")
        endif()
        # The outputs keep their times unless they change, so a stamp records that the command has run.
        add_custom_command(
            OUTPUT "${stem}.stamp"
            BYPRODUCTS ${sources} "${stem}.bin" "${stem}.json"
            COMMAND n64opt::n64opt build "${asset}" -o "${folder}" --stamp "${stem}.stamp" --depfile "${stem}.d"
                    ${ARG_OPTIONS}
            DEPENDS n64opt::n64opt
            DEPFILE "${stem}.d"
            WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
            COMMENT "Converting ${asset}"
            VERBATIM)
        target_sources(${target} PRIVATE "${stem}.stamp" ${sources})
    endforeach()
    target_include_directories(${target} PUBLIC "${folder}")
endfunction()

cmake_policy(POP)
