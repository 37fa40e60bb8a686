# No fused multiply-add, so that every machine makes the same bytes.
add_compile_options(-Wall -Wextra -ffp-contract=off -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # The simulator's pixel loop needs SSE4.1, which every x86 processor since 2011 has.
    add_compile_options(-march=x86-64-v2)
endif()
if(N64OPT_WERROR)
    add_compile_options(-Werror)
endif()
if(N64OPT_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -O1 -g1)
    string(REPLACE "-DNDEBUG" "-D_GLIBCXX_ASSERTIONS" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
    add_link_options(-fsanitize=address,undefined)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 warns wrongly about std::string concatenation (its bug 105651).
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
    if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
        # It guesses that a function returns a reference into a temporary argument, as it does for a lookup's key.
        add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-dangling-reference>)
    endif()
endif()
# Clang 19 warns of a deprecated call inside GCC 12's own std::stable_sort. The build with GCC still warns of ours.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
