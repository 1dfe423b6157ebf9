# The tools of scripts/build-packages. The wheel is built with the oldest Python that it supports.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - auditwheel
  - patchelf
  - pip
  - python-build
  - rattler-build
  - scikit-build-core>=1.1
