# Compiles the sources of each directory as one, which reads their headers once and so halves the time of a first build.
# With -DCMAKE_UNITY_BUILD=OFF each file is compiled alone, which finds missing includes and rebuilds less.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
if(CMAKE_UNITY_BUILD)
    # Both would take the files of a directory for one.
    add_compile_options(-Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endif()

function(join_sources_by_directory target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        # A SIMD source includes itself once for each processor, and so stays alone.
        file(STRINGS ${source} is_simd REGEX "hwy/foreach_target.h")
        if(NOT is_simd)
            cmake_path(GET source PARENT_PATH directory)
            cmake_path(GET directory FILENAME group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
endfunction()
