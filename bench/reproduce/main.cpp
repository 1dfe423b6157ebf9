#include <cstdio>
#include <exception>

#include "papers.hpp"

int main(int count, char** arguments) {
    try {
        if (count > 1) {
            gclust::bench::reproduce_trixy(arguments[1]);
        } else {
            std::fputs("Skipping Trixy's figures, which need the folder of real tables as an argument.\n", stderr);
        }
        gclust::bench::reproduce_mmc();
        gclust::bench::reproduce_filtering();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "reproduce: %s\n", error.what());
        return 1;
    }
}
