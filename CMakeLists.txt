cmake_minimum_required(VERSION 4.4)
project(gclust VERSION 0.2.0 DESCRIPTION "Finds modules of co-expressed genes" LANGUAGES CXX)

option(GCLUST_BUILD_PROGRAM "Build the program, and all that needs it" ON)
option(GCLUST_BUILD_TESTS "Build the tests and benchmarks" ON)
option(GCLUST_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
set(GCLUST_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(GCLUST_PACKAGES "" CACHE STRING "The directories of the packages to build, such as python and r/src, as full paths")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    # Inside a project that sets no build type, the library is still optimised.
    string(APPEND CMAKE_CXX_FLAGS " ${CMAKE_CXX_FLAGS_RELEASE}")
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds are left to the SIMD code, so that plain code rounds alike on every processor.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off -fno-math-errno)
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
if(GCLUST_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()
if(GCLUST_SANITIZE)
    add_compile_options(-O1 -fsanitize=${GCLUST_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${GCLUST_SANITIZE})
endif()

include(cmake/toolchain.cmake)
include(cmake/dependencies.cmake)
include(cmake/join_sources.cmake)

# Vectors are kept in arrays, which Arm's and RISC-V's sizeless ones cannot be.
set(gclust_simd_targets HWY_WANT_AVX3_DL
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

# Makes gclust::<part> of the given sources.
function(add_library_part part)
    add_library(gclust_${part} STATIC ${ARGN})
    join_sources_by_directory(gclust_${part})
    add_library(gclust::${part} ALIAS gclust_${part})
    set_target_properties(gclust_${part} PROPERTIES EXPORT_NAME ${part} POSITION_INDEPENDENT_CODE ON)
    # The R and Python packages are shared objects. This keeps calls within the library as quick as in a program.
    target_compile_options(gclust_${part} PRIVATE -fno-semantic-interposition)
    target_compile_features(gclust_${part} PUBLIC cxx_std_23)
    target_include_directories(gclust_${part} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
    target_link_libraries(gclust_${part} PRIVATE fmt::fmt ${gclust_${part}_libraries}
        "$<BUILD_INTERFACE:${gclust_header_libraries}>")
    target_compile_definitions(gclust_${part} PRIVATE ${gclust_simd_targets} EIGEN_DONT_PARALLELIZE)
endfunction()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS src/io/*.cpp)
file(GLOB_RECURSE drawing_sources CONFIGURE_DEPENDS src/plot/*.cpp src/report/*.cpp)
file(GLOB_RECURSE command_sources CONFIGURE_DEPENDS src/commands/*.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
file(GLOB bindings_sources CONFIGURE_DEPENDS src/bindings/*.cpp)
list(REMOVE_ITEM core_sources ${io_sources} ${drawing_sources} ${command_sources} ${cli_sources} ${bindings_sources})
if(GCLUST_SANITIZE MATCHES thread)
    list(TRANSFORM core_sources REPLACE "src/core/scheduler.cpp$" "tests/threads/plain_scheduler.cpp")
endif()
add_library_part(core ${core_sources})
add_library_part(io ${io_sources})
add_library_part(drawing ${drawing_sources})
target_link_libraries(gclust_io PUBLIC gclust_core)
target_link_libraries(gclust_drawing PUBLIC gclust_io)

add_library(gclust INTERFACE)
add_library(gclust::gclust ALIAS gclust)
target_link_libraries(gclust INTERFACE gclust_drawing)

include(cmake/report_page.cmake)

# A project that fetches gclust gets the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

# The program and the packages for R and Python run the same commands.
add_library(gclust_commands STATIC ${command_sources})
join_sources_by_directory(gclust_commands)
set_target_properties(gclust_commands PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(gclust_commands PUBLIC src)
target_compile_definitions(gclust_commands PUBLIC GCLUST_VERSION="${PROJECT_VERSION}")
# The commands only wire things together, so they are built for a short build.
target_compile_options(gclust_commands PUBLIC -O1)
target_link_libraries(gclust_commands PUBLIC gclust fmt::fmt nlohmann_json::nlohmann_json)

include(cmake/bindings.cmake)
if(NOT GCLUST_BUILD_PROGRAM)
    return()
endif()

find_package(CLI11 REQUIRED)
add_executable(gclust_cli ${cli_sources})
join_sources_by_directory(gclust_cli)
set_target_properties(gclust_cli PROPERTIES OUTPUT_NAME gclust)
target_link_libraries(gclust_cli PRIVATE gclust_commands CLI11::CLI11 FastFloat::fast_float)
link_cxx_runtime_statically(gclust_cli)

include(cmake/install.cmake)

if(GCLUST_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
