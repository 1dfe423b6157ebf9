# All that scripts/build and scripts/test need, for systems without apt or without root. See docs/install.md.
name: gclust
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx>=16
  - binutils
  - cmake>=4.4
  - nodejs>=26
  - ninja
  - pkg-config
  - cairo
  - cli11
  - eigen
  - fast_float
  - fmt
  - hdf5
  - icu
  - libarchive
  - libboost-devel
  - libdeflate
  - libhwy
  - libpng
  - nlohmann_json
  - pugixml
  - tbb-devel
  - zlib
  # pkg-config finds cairo only with these.
  - expat
  - freetype
  - xorg-xorgproto
  # For the figures.
  - fonts-conda-forge
  # For the tests.
  - gmock
  - gtest
  - rapidcheck
