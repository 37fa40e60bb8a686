include(CMakePackageConfigHelpers)

install(TARGETS n64opt RUNTIME DESTINATION bin)
install(DIRECTORY lib/runtime/ DESTINATION share/n64opt/runtime)
install(FILES docs/n64opt.schema.json DESTINATION share/n64opt)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/n64opt)
install(DIRECTORY docs examples DESTINATION share/doc/n64opt)

# A game's build is for another processor, so the package must not ask for this one's pointer size.
write_basic_package_version_file(n64optConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES cmake/n64optConfig.cmake ${PROJECT_BINARY_DIR}/n64optConfigVersion.cmake DESTINATION share/cmake/n64opt)

# A meshoptimizer that is not the system's goes with the program. Its header holds its licence.
if(NOT meshoptimizer_DIR MATCHES "^/usr/(lib|share)")
    install(IMPORTED_RUNTIME_ARTIFACTS meshoptimizer::meshoptimizer LIBRARY DESTINATION lib/n64opt)
    get_target_property(meshoptimizer_headers meshoptimizer::meshoptimizer INTERFACE_INCLUDE_DIRECTORIES)
    install(FILES ${meshoptimizer_headers}/meshoptimizer.h DESTINATION share/doc/n64opt)
endif()

# Libraries that go with the program are found first. The older kind of search path, DT_RPATH, also serves the
# libraries that those libraries need.
set_target_properties(n64opt PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/n64opt")
target_link_options(n64opt PRIVATE LINKER:--disable-new-dtags)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The n64opt project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Offline asset optimiser for the Nintendo 64")
set(CPACK_PACKAGE_DESCRIPTION "Turns models and maps into display lists, and says what they cost.")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/BundleLibraries.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
