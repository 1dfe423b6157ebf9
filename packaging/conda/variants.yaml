# In a feedstock, conda-forge's global pinning defines these.
cxx_compiler: [gxx]
cxx_compiler_version: ["16"]
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
python_min: ["3.11"]
