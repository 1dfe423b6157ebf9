test_that("a damaged .h5ad raises an error that names the file", {
  skip_if(Sys.getenv("GCLUST_PROGRAM") == "", "GCLUST_PROGRAM is not set")
  path <- tempfile("damaged", fileext = ".h5ad")
  system2(Sys.getenv("GCLUST_PROGRAM"), c("simulate", "--cells", "100", "--genes", "900", "-q", "-o", path))
  contents <- readBin(path, "raw", file.size(path))
  # The first object of the global heap becomes free space of size 0, on which libhdf5 1.10 loops forever.
  contents[grepRaw("GCOL", contents) + 16:31] <- as.raw(0)
  writeBin(contents, path)
  expect_error(modules(path), basename(path), fixed = TRUE, class = "gclust_data_error")
})
