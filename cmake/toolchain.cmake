# The library uses C++23 as GCC 16's standard library implements it. Clang 22 builds it with that library too.
include(CheckCXXSourceCompiles)
block()
    set(CMAKE_CXX_STANDARD 23)
    set(CMAKE_REQUIRED_QUIET ON)
    check_cxx_source_compiles("#include <version>\nstatic_assert(_GLIBCXX_RELEASE >= 16);\nint main() {}" GCLUST_HAS_GCC_16)
endblock()
if(NOT GCLUST_HAS_GCC_16)
    unset(GCLUST_HAS_GCC_16 CACHE)
    message(FATAL_ERROR "gclust requires GCC 16 or newer, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
        "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to a newer compiler and delete ${PROJECT_BINARY_DIR}. "
        "docs/install.md says how to get one from conda-forge.")
endif()

# Lets `target` load where the system's libstdc++ is older than the compiler's. The static runtime's symbols stay
# hidden, so the system's libraries keep using their own. libgcc stays shared: with two unwinders, an exception that
# crosses a frame of oneTBB aborts the process. Before glibc 2.34, the static runtime needs -pthread.
function(link_cxx_runtime_statically target)
    if(NOT GCLUST_SANITIZE)
        target_link_options(${target} PRIVATE -static-libstdc++ -pthread LINKER:--exclude-libs,ALL)
    endif()
endfunction()
