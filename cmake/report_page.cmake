# Included, this builds the report's page from web/ and adds it to gclust_drawing. Run as a script, it converts the file
# `page` to the C++ source `output`.
if(CMAKE_SCRIPT_MODE_FILE)
    # Compilers limit the length of a string literal, but not of an array.
    file(READ ${page} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(WRITE ${output} "#include \"report/page_template.hpp\"

std::string_view gclust::page::get_page_template() {
    static const unsigned char bytes[] = {${bytes}};
    return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
")
    return()
endif()

set(web_source_dir ${PROJECT_SOURCE_DIR}/web)
set(web_binary_dir ${PROJECT_BINARY_DIR}/web)

# A source archive contains the built page, and needs no Node.js.
set(built_page ${web_source_dir}/dist/page.html)
if(NOT EXISTS ${built_page})
    file(READ ${web_source_dir}/package.json web_manifest)
    string(JSON node_requirement GET "${web_manifest}" engines node)
    string(REPLACE ">=" "" min_node_version ${node_requirement})
    find_program(GCLUST_NODE node DOC "Node.js, which builds the report's page")
    find_program(GCLUST_NPM npm DOC "npm, which installs the dependencies of the report's page")
    set(node_version none)
    if(GCLUST_NODE AND GCLUST_NPM)
        execute_process(COMMAND ${GCLUST_NODE} --print process.versions.node
            OUTPUT_VARIABLE node_version OUTPUT_STRIP_TRAILING_WHITESPACE)
    endif()
    if(node_version VERSION_LESS min_node_version)
        # The next configuration searches the PATH again.
        unset(GCLUST_NODE CACHE)
        unset(GCLUST_NPM CACHE)
        message(FATAL_ERROR "gclust requires Node.js ${min_node_version} or later with npm to build the report's page; "
            "found ${node_version}. Put a newer one first on the PATH; docs/install.md says how to get it.")
    endif()

    # The page is built from a copy, so that nothing is written to the source tree.
    # It does without .npmrc, as an R package may hold no hidden file.
    set(web_manifests package.json package-lock.json)
    list(TRANSFORM web_manifests PREPEND ${web_source_dir}/)
    set(installed_packages ${web_binary_dir}/node_modules/.package-lock.json)
    file(MAKE_DIRECTORY ${web_binary_dir})
    add_custom_command(OUTPUT ${installed_packages}
        COMMAND ${CMAKE_COMMAND} -E copy ${web_manifests} .
        COMMAND ${GCLUST_NPM} ci --omit=dev --prefer-offline --loglevel=error
            --ignore-scripts --no-audit --no-fund --no-update-notifier
        DEPENDS ${web_manifests} WORKING_DIRECTORY ${web_binary_dir}
        COMMENT "Installing the dependencies of the report's page" VERBATIM)
    file(GLOB web_sources CONFIGURE_DEPENDS ${web_source_dir}/src/* ${web_source_dir}/tests/*)
    set(built_page ${web_binary_dir}/page.html)
    add_custom_command(OUTPUT ${built_page}
        COMMAND ${CMAKE_COMMAND} -E rm -rf src tests
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${web_source_dir}/src src
        COMMAND ${CMAKE_COMMAND} -E copy_directory ${web_source_dir}/tests tests
        COMMAND ${CMAKE_COMMAND} -E copy ${web_source_dir}/build.js .
        COMMAND ${GCLUST_NODE} build.js ${built_page}
        DEPENDS ${installed_packages} ${web_sources} ${web_source_dir}/build.js WORKING_DIRECTORY ${web_binary_dir}
        COMMENT "Building the report's page" VERBATIM)
endif()

set(page_source ${PROJECT_BINARY_DIR}/generated/page_template.cpp)
add_custom_command(OUTPUT ${page_source}
    COMMAND ${CMAKE_COMMAND} -D page=${built_page} -D output=${page_source} -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${built_page} ${CMAKE_CURRENT_LIST_FILE}
    COMMENT "Embedding the report's page" VERBATIM)
add_custom_target(gclust_report_page DEPENDS ${page_source})
add_dependencies(gclust_drawing gclust_report_page)
target_sources(gclust_drawing PRIVATE ${page_source})
