"""What an expert would script in place of gclust: pandas, float32 BLAS in blocks, and igraph."""
