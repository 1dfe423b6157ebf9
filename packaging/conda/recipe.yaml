# scripts/build-packages sets both variables. A feedstock states the version, and the sdist's `url` and `sha256`.
package:
  name: gclust
  version: ${{ env.get("GCLUST_VERSION") }}

source:
  path: ${{ env.get("GCLUST_SDIST") }}

build:
  number: 0
  skip: not linux
  python:
    version_independent: true
  script: CMAKE_GENERATOR=Ninja ${{ PYTHON }} -m pip install . --no-deps --no-build-isolation -v

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=4.4
    - ninja
    - pkg-config
  host:
    - python ${{ python_min }}.*
    - python-abi3
    - pip
    - scikit-build-core >=1.1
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
    # Required by cairo's pkg-config file.
    - expat
    - freetype
    - xorg-xorgproto
  run:
    - python >=${{ python_min }}
    - numpy >=1.23
    - pandas >=1.5
    - fonts-conda-forge
  ignore_run_exports:
    # No binary links these.
    from_package: [expat, freetype, libboost-devel]

tests:
  - python:
      imports: [gclust]
  - script:
      - gclust simulate --genes 300 --samples 40 --modules 3 -o table.tsv
      - gclust modules table.tsv --report report.html -o modules.tsv

about:
  summary: Finds modules of co-expressed genes
  description: The gclust command and its Python package, for bulk expression tables and single cells.
  license: MIT
  license_file: native/LICENSE
