find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# The time goes on building the tests, not on running their own code.
add_compile_options(-O0)
# RapidCheck uses std::aligned_storage, which C++23 deprecates, and Clang reports that from system headers.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PUBLIC ${gclust_simd_targets}
    PRIVATE GCLUST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GCLUST_PROGRAM_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC gclust fmt::fmt hwy::hwy nlohmann_json::nlohmann_json Boost::headers
    LibArchive::LibArchive GTest::gmock GTest::gtest_main rapidcheck rapidcheck_gtest)

if(GCLUST_SANITIZE)
    target_compile_definitions(test_support PUBLIC GCLUST_SANITIZED)
endif()

# One program for each folder of *_test.cpp files.
file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
foreach(source IN LISTS test_sources)
    get_filename_component(part ${source} DIRECTORY)
    if(NOT TARGET ${part}_tests)
        add_executable(${part}_tests)
        target_link_libraries(${part}_tests PRIVATE test_support)
        add_dependencies(${part}_tests gclust_cli)
        gtest_discover_tests(${part}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
            PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
    endif()
    target_sources(${part}_tests PRIVATE ${source})
endforeach()
target_link_libraries(linalg_tests PRIVATE Eigen3::Eigen)
target_link_libraries(bindings_tests PRIVATE gclust_bindings)
target_link_libraries(commands_tests PRIVATE gclust_commands)

if(GCLUST_NODE)
    add_test(NAME web_unit_tests COMMAND ${GCLUST_NODE} --test WORKING_DIRECTORY ${web_binary_dir})
endif()

# A user's program that links only the core. cli_tests sets it beside the command.
add_executable(in_memory consumer/in_memory.cpp)
target_link_libraries(in_memory PRIVATE gclust::core)
set_target_properties(in_memory PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(cli_tests in_memory)

# With clang and GCLUST_SANITIZE=address,undefined,fuzzer-no-link this is a program; otherwise it is only compiled.
if(GCLUST_SANITIZE MATCHES fuzzer)
    add_executable(read_fuzzer fuzz/read_fuzzer.cpp)
    target_link_options(read_fuzzer PRIVATE -fsanitize=fuzzer)
else()
    add_library(read_fuzzer OBJECT fuzz/read_fuzzer.cpp)
endif()
target_link_libraries(read_fuzzer PRIVATE test_support)
