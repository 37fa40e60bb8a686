find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)

n64opt_library(test_support support PUBLIC samples project PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(test_support PRIVATE N64OPT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" N64OPT_PROGRAM="$<TARGET_FILE:n64opt>"
    PUBLIC N64OPT_SANITIZED=$<BOOL:${N64OPT_SANITIZE}>)

file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
add_executable(n64opt-tests main.cpp ${test_sources})
target_link_libraries(n64opt-tests PRIVATE test_support GTest::gmock rapidcheck fmt::fmt nlohmann_json::nlohmann_json
    meshoptimizer::meshoptimizer PkgConfig::zip)
# The tests are mostly calls into the libraries, and optimising them would double the time of a clean build.
n64opt_precompile(test_headers OPTIONS -O0 HEADERS gmock/gmock.h)
target_link_libraries(test_headers PRIVATE GTest::gmock)
n64opt_use_headers(n64opt-tests test_headers)
add_dependencies(n64opt-tests n64opt)

include(GoogleTest)
gtest_discover_tests(n64opt-tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 1800)
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_SOURCE_DIR}/labels.cmake)

# Times that were taken under a sanitizer would mean nothing.
if(NOT N64OPT_SANITIZE)
    file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
    add_executable(n64opt-bench ${bench_sources})
    target_link_libraries(n64opt-bench PRIVATE test_support)
    n64opt_compile_quickly(n64opt-bench)
    add_dependencies(n64opt-bench n64opt)
endif()

# Elsewhere it is only compiled, so that it is checked.
add_library(fuzzer OBJECT fuzz/fuzzer.cpp)
target_link_libraries(fuzzer PUBLIC test_support)
if(N64OPT_SANITIZE AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # The tests would be many times slower with coverage counted, so the fuzzer has its own copy of the parsers.
    file(GLOB parsers CONFIGURE_DEPENDS ../formats/read/quake/*.cpp ../formats/settings/*.cpp ../lib/rdp/*.cpp
        ../lib/targets/f3dex/gbi/*.cpp ../lib/targets/f3dex/rsp/*.cpp)
    add_executable(n64opt-fuzz EXCLUDE_FROM_ALL ${parsers} ../lib/base/glob.cpp)
    target_compile_options(n64opt-fuzz PRIVATE -fsanitize=fuzzer)
    target_link_options(n64opt-fuzz PRIVATE -fsanitize=fuzzer)
    target_link_libraries(n64opt-fuzz PRIVATE fuzzer fmt::fmt PkgConfig::zip)
endif()
