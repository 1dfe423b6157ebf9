# What the packages for R and Python share, and then their own directories. None of it is built unasked.
add_library(gclust_bindings STATIC EXCLUDE_FROM_ALL ${bindings_sources})
join_sources_by_directory(gclust_bindings)
set_target_properties(gclust_bindings PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(gclust_bindings PUBLIC gclust_commands PRIVATE FastFloat::fast_float)
# Every value of a table is read through these.
set_source_files_properties(src/bindings/views.cpp PROPERTIES COMPILE_OPTIONS -O2)

# Makes the target bindings/<name>.so, which shows the interpreter only its entry point.
function(make_package_module target name)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} PREFIX "" SUFFIX .so EXCLUDE_FROM_ALL ON
        CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bindings
        INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
    target_link_libraries(${target} PRIVATE gclust_bindings)
    link_cxx_runtime_statically(${target})
endfunction()

foreach(directory IN LISTS GCLUST_PACKAGES)
    cmake_path(ABSOLUTE_PATH directory NORMALIZE)
    list(LENGTH added_packages package_index)
    list(APPEND added_packages ${directory})
    add_subdirectory(${directory} bindings/${package_index})
endforeach()
