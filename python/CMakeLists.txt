# pyproject.toml adds this directory to gclust's own build, through GCLUST_PACKAGES.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)

Python_add_library(gclust_python MODULE USE_SABI 3.11 core.cpp)
make_package_module(gclust_python _core.abi3)
install(TARGETS gclust_python DESTINATION gclust COMPONENT python EXCLUDE_FROM_ALL)
