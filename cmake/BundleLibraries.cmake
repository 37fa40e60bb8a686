# CPack runs this on the files that it is about to pack. It gives the .tar.gz the shared libraries that the
# program needs, and their licences, so that it runs with nothing installed. The .deb names them as dependencies.
if(NOT CPACK_GENERATOR STREQUAL TGZ)
    return()
endif()
set(root ${CPACK_TEMPORARY_DIRECTORY})
set(licences ${root}/share/doc/n64opt/licenses)

# The C library must be the system's, since it goes with the system's loader.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${root}/bin/n64opt RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so")

# Sets `package` to the Debian package that a file is from. dpkg knows some files only as they were named
# before /lib was merged into /usr/lib.
function(n64opt_package_of file)
    string(REGEX REPLACE "^/usr/" "/" unmerged ${file})
    execute_process(COMMAND dpkg-query --search ${file} ${unmerged} OUTPUT_VARIABLE owners ERROR_QUIET)
    if(NOT owners MATCHES "^([^:]+):")
        message(FATAL_ERROR "The licence of ${file} is not known, since it is from no Debian package.")
    endif()
    set(package ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

foreach(library IN LISTS libraries)
    # conda-forge's meshoptimizer is installed with the program.
    cmake_path(IS_PREFIX root ${library} NORMALIZE installed)
    if(installed)
        continue()
    endif()

    # The file keeps its full version in its name, for --version to show, and the loader follows a link to it.
    file(REAL_PATH ${library} file)
    cmake_path(GET file FILENAME full_name)
    cmake_path(GET library FILENAME loaded_name)
    file(COPY ${file} DESTINATION ${root}/lib/n64opt)
    if(NOT loaded_name STREQUAL full_name)
        file(CREATE_LINK ${full_name} ${root}/lib/n64opt/${loaded_name} SYMBOLIC)
    endif()

    n64opt_package_of(${file})
    file(COPY /usr/share/doc/${package}/copyright DESTINATION ${licences}/${package})
endforeach()

# These libraries are only headers, and so are inside the program itself.
foreach(package libcereal-dev libcli11-dev libglm-dev nlohmann-json3-dev)
    file(COPY /usr/share/doc/${package}/copyright DESTINATION ${licences}/${package})
endforeach()

# Debian's copyright files refer to these for the full texts.
file(COPY /usr/share/common-licenses DESTINATION ${licences})
