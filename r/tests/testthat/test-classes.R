x <- simulate_table()
labels <- setNames(rep(c(1, 2, 0), c(20, 20, 160)), rownames(x))
group <- rep(c("ctrl", "drug"), 30)

read_values <- function(table, ...) {
  filter(table, top = nrow(x), values = "as-given", quiet = TRUE, ...)$table[rownames(x), ]
}

test_that("a DelayedArray keeps its missing values, across blocks", {
  skip_if_not_installed("DelayedArray")
  incomplete <- replace(x, c(1, 5000), NA)
  block_size <- DelayedArray::getAutoBlockSize()
  on.exit(suppressMessages(DelayedArray::setAutoBlockSize(block_size)))
  suppressMessages(DelayedArray::setAutoBlockSize(8 * nrow(x) * 25))
  for (seed in list(incomplete, Matrix::Matrix(incomplete, sparse = TRUE))) {
    expect_equal(read_values(DelayedArray::DelayedArray(seed)), incomplete, tolerance = 1e-6)
  }
})

test_that("integer64 values are read as numbers", {
  skip_if_not_installed("bit64")
  counts <- replace(round(100 * x), 1, NA)
  expect_equal(read_values(structure(bit64::as.integer64(counts), dim = dim(x), dimnames = dimnames(x))), counts)
  frame <- as.data.frame(counts)
  frame[[1]] <- bit64::as.integer64(frame[[1]])
  expect_equal(read_values(frame), counts)
})

test_that("Rle and one-column matrix columns of colData are traits", {
  skip_if_not_installed("SummarizedExperiment")
  experiment <- SummarizedExperiment::SummarizedExperiment(x)
  experiment$batch <- S4Vectors::Rle(c("a", "b"), c(30, 30))
  experiment$age <- scale(x[1, ])
  experiment$reads <- as.list(1:60)
  sheet <- data.frame(batch = rep(c("a", "b"), each = 30), age = c(scale(x[1, ])), row.names = colnames(x))
  expected <- traits(labels, x, sheet, quiet = TRUE)
  expect_setequal(expected$trait, c("batch", "age"))
  expect_equal(traits(labels, experiment, quiet = TRUE), expected)
  expect_equal(traits(labels, x, SummarizedExperiment::colData(experiment), quiet = TRUE), expected)
})

test_that("an assay causes an error only if it is selected", {
  skip_if_not_installed("SummarizedExperiment")
  assays <- list(expression = x, detected = x > 0, raw_notes = array("a", dim(x)), cube = array(0, c(dim(x), 2)))
  for (order in list(1:4, 4:1)) {
    experiment <- SummarizedExperiment::SummarizedExperiment(assays[order])
    dimnames(experiment) <- dimnames(x)
    expect_equal(read_values(experiment), x)
  }
  expect_error(read_values(experiment, layer = "detected"), "layer detected.*logical matrix")
})

test_that("columns of a sheet that are not vectors cause no error", {
  skip_if_not_installed("survival")
  sheet <- data.frame(group, row.names = colnames(x))
  expected <- traits(labels, x, sheet, quiet = TRUE)
  sheet$survival <- survival::Surv(1:60, rep(0:1, 30))
  sheet$files <- as.list(1:60)
  sheet$nested <- data.frame(a = 1:60, b = 1:60)
  expect_equal(traits(labels, x, sheet, quiet = TRUE), expected)
})

test_that("a matrix column of an expression table is not dropped silently", {
  frame <- as.data.frame(x)
  frame$more <- x
  expect_error(modules(frame), "column more holds a matrix", class = "gclust_usage_error")
})

test_that("write_to adds modules and eigengenes to an experiment", {
  skip_if_not_installed("SummarizedExperiment")
  result <- modules(x[1:150, ], quiet = TRUE)
  experiment <- write_to(result, SummarizedExperiment::SummarizedExperiment(x[200:1, 60:1]))
  expect_equal(experiment$gclust_ME2, rev(result$MEs$ME2))
  expect_equal(SummarizedExperiment::rowData(experiment)$gclust_module, rev(c(result$genes$module, rep(0L, 50))))
})

test_that("levels keep the order of a factor", {
  order <- c("medium", "low", "high")
  sheet <- data.frame(dose = factor(rep(sort(order), 20), order), row.names = colnames(x))
  tests <- traits(labels, x, sheet, quiet = TRUE)
  expect_equal(unique(tests$level[tests$test == "level"]), order)
})
