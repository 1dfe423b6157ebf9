# What a program that links the static library needs too. The installed CMake package includes this file.
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

set(gclust_linked_libraries
    fmt::fmt hwy::hwy hwy::hwy_contrib ICU::uc LibArchive::LibArchive PkgConfig::cairo PkgConfig::libdeflate
    PNG::PNG pugixml::pugixml TBB::tbb ZLIB::ZLIB)
