include(CMakePackageConfigHelpers)
if(SKBUILD)
    # The wheel installs the program and its manual into the Python environment.
    set(CMAKE_INSTALL_BINDIR ${SKBUILD_SCRIPTS_DIR})
    set(CMAKE_INSTALL_DATAROOTDIR ${SKBUILD_DATA_DIR}/share)
endif()
include(GNUInstallDirs)

# The program, with the manual page and completion scripts that it writes itself.
install(TARGETS gclust_cli COMPONENT program)
# In python/native these are symbolic links, which `install` would copy as links.
file(REAL_PATH ${PROJECT_SOURCE_DIR}/LICENSE license_path)
cmake_path(GET license_path PARENT_PATH root)
install(FILES ${root}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright COMPONENT program)
install(FILES ${root}/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)
install(DIRECTORY ${root}/docs ${root}/workflow DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program
    PATTERN .snakemake EXCLUDE)

# All that `cmake --install` needs.
add_custom_target(program)
function(install_manual format name)
    set(made ${PROJECT_BINARY_DIR}/manual.${format})
    add_custom_command(OUTPUT ${made} COMMAND gclust_cli manual --format ${format} -o ${made} DEPENDS gclust_cli VERBATIM)
    add_custom_target(manual_${format} ALL DEPENDS ${made})
    add_dependencies(program manual_${format})
    foreach(directory IN LISTS ARGN)
        install(FILES ${made} DESTINATION ${directory} RENAME ${name} COMPONENT program)
    endforeach()
endfunction()
install_manual(man gclust.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_manual(bash gclust ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_manual(fish gclust.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Under /usr, Debian's zsh looks only in the second directory.
install_manual(zsh _gclust ${CMAKE_INSTALL_DATADIR}/zsh/site-functions ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

# The library, its headers and the CMake package.
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/gclust)
install(TARGETS gclust gclust_core gclust_io gclust_drawing EXPORT gclustTargets COMPONENT library
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/gclust TYPE INCLUDE COMPONENT library)
install(EXPORT gclustTargets NAMESPACE gclust:: DESTINATION ${package_directory} COMPONENT library)
write_basic_package_version_file(gclustConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/gclustConfig.cmake cmake/linked_libraries.cmake ${PROJECT_BINARY_DIR}/gclustConfigVersion.cmake
    DESTINATION ${package_directory} COMPONENT library)

# Two Debian packages, so that users of the program need no development files.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "the gclust authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_COMPONENTS_ALL program library)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME gclust)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The command-line program, with its manual and shell completion.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libgclust-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(library_depends libarchive-dev libcairo2-dev libdeflate-dev libfmt-dev libhdf5-dev libhwy-dev libicu-dev
    libpng-dev libpugixml-dev libtbb-dev pkg-config zlib1g-dev)
list(JOIN library_depends ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static C++ library, its headers and its CMake package.")
include(CPack)
