# Outside the default target; bench/reproduce-papers and bench/time-everything build what they need.
set(CMAKE_UNITY_BUILD OFF)
add_executable(reproduce EXCLUDE_FROM_ALL reproduce/filter_paper.cpp reproduce/main.cpp reproduce/mmc_paper.cpp
    reproduce/trixy_paper.cpp ${PROJECT_SOURCE_DIR}/tests/support/exact_optimum.cpp)
target_include_directories(reproduce PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(reproduce PRIVATE gclust fmt::fmt)

add_executable(micro EXCLUDE_FROM_ALL micro/main.cpp micro/peak_rate.cpp)
target_include_directories(micro PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(micro PRIVATE ${gclust_simd_targets})
target_link_libraries(micro PRIVATE gclust fmt::fmt hwy::hwy)

add_executable(constants EXCLUDE_FROM_ALL constants/main.cpp)
target_include_directories(constants PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(constants PRIVATE gclust_io fmt::fmt)
