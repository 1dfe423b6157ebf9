# Builds the shared object in the CMake build that ../configure made, or in GCLUST_BUILD_DIR.
own_build = ../tools/core/build

all:
	@set -e; directory="$${GCLUST_BUILD_DIR:-$(own_build)}"; \
	cmake --build "$$directory" --target gclust_r -j "$${CMAKE_BUILD_PARALLEL_LEVEL:-$$(getconf _NPROCESSORS_ONLN)}"; \
	cp "$$directory/bindings/gclust.so" .
	rm -rf $(own_build)

clean:
	rm -f gclust.so
