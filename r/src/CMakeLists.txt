# ../configure adds this directory to gclust's own build, through GCLUST_PACKAGES.
find_program(GCLUST_RSCRIPT Rscript REQUIRED)
execute_process(COMMAND ${GCLUST_RSCRIPT} -e
    "cat(R.home('include'), system.file('include', package = 'cpp11', mustWork = TRUE), sep = '\\073')"
    OUTPUT_VARIABLE r_headers COMMAND_ERROR_IS_FATAL ANY)

add_library(gclust_r MODULE glue.cpp)
target_include_directories(gclust_r SYSTEM PRIVATE ${r_headers})
make_package_module(gclust_r gclust)
