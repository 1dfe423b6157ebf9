include(${CMAKE_CURRENT_LIST_DIR}/linked_libraries.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/gclustTargets.cmake)
