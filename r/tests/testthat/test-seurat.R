skip_if_not_installed("SeuratObject")
cells <- simulate_cells()
object <- SeuratObject::CreateSeuratObject(cells$counts, meta.data = cells$sheet)
expected <- modules(cells$counts, samples = cells$sheet, regress = "donor", quiet = TRUE)

expect_same_modules <- function(object, ...) {
  testthat::expect_equal(modules(object, regress = "donor", quiet = TRUE, ...)$genes, expected$genes)
}

test_that("a Seurat object brings its counts and its meta.data", {
  expect_same_modules(object)
  tests <- traits(expected, object, trait = "usage", unit = "donor", quiet = TRUE)
  expect_equal(tests, traits(expected, cells$counts, cells$sheet, trait = "usage", unit = "donor", quiet = TRUE))
  expect_gt(max(tests$r), 0.7)
})

test_that("raw counts are preferred to a default assay without them", {
  object[["integrated"]] <- SeuratObject::CreateAssayObject(data = as.matrix(cells$counts[1:100, ]) - 0.5)
  object[["ADT"]] <- SeuratObject::CreateAssayObject(cells$counts[1:300, ])
  SeuratObject::DefaultAssay(object) <- "integrated"
  expect_same_modules(object)
  expect_equal(nrow(filter(object, layer = "ADT", quiet = TRUE)$genes), 300)
})

test_that("split layers of Seurat 5 are joined in the order of the cells", {
  skip_if_not_installed("SeuratObject", "5.0.0")
  object[["RNA"]] <- split(object[["RNA"]], object$donor)
  expect_length(SeuratObject::Layers(object), 7)
  expect_same_modules(object)
})

test_that("embeddings and tissue coordinates are aligned to the cells", {
  coordinates <- matrix(rnorm(2400), 1200, dimnames = list(colnames(object), c("UMAP_1", "UMAP_2")))
  object[["umap"]] <- SeuratObject::CreateDimReducObject(coordinates, key = "UMAP_", assay = "RNA")
  centroids <- data.frame(x = 1200:1, y = 0.5, cell = rev(colnames(object)))
  object[["section"]] <- SeuratObject::CreateFOV(centroids, type = "centroids", assay = "RNA")
  maps <- describe_seurat(object)$maps
  expect_equal(maps$umap, coordinates)
  expect_equal(unname(maps$spatial[, 1]), 1:1200)
  page <- report(expected, object, tempfile(fileext = ".html"), quiet = TRUE)
  expect_true(any(grepl('"UMAP"', readLines(page), fixed = TRUE)))
})

test_that("write_to joins scores and modules by name, and replaces those of an earlier call", {
  object$gclust_module_9 <- 1
  subset <- modules(cells$counts[300:1, 1000:1], quiet = TRUE)
  written <- write_to(subset, object)
  expect_true(methods::validObject(written))
  expect_equal(unname(written$gclust_module_1), c(rev(subset$MEs$module_1), rep(NA, 200)))
  expect_equal(grep("^gclust", names(written[[]]), value = TRUE), paste0("gclust_module_", 1:3))
  expect_equal(written[["RNA"]][[]]$gclust_module, c(rev(subset$genes$module), rep(0L, 100)))
  expect_error(write_to(subset, SeuratObject::RenameCells(object, "other")), "none of the result's cells")
})
