x <- simulate_table()
find_colors <- function(...) modules(..., quiet = TRUE)$colors

test_that("the result has WGCNA's shapes, in the input's order and with its names", {
  backwards <- t(x[200:1, ])
  net <- modules(backwards, transpose = TRUE, quiet = TRUE)
  expect_named(net$colors, colnames(backwards))
  expect_type(net$colors, "integer")
  expect_equal(canonicalise_labels(net$colors), rep(c(0, 1, 2), c(160, 20, 20)))
  expect_equal(dimnames(net$MEs), list(paste0("s-", 1:60), c("ME1", "ME2")))
  expect_equal(nrow(net$genes[net$genes$core, ]), 40)
  expect_output(print(net), "2 modules holding 40 of 200 genes")

  skip_if_not_installed("WGCNA")
  colours <- WGCNA::labels2colors(net$colors)
  theirs <- WGCNA::moduleEigengenes(backwards, colours, excludeGrey = TRUE)$eigengenes
  expect_equal(eigengenes(colours, backwards, transpose = TRUE, quiet = TRUE)[names(theirs)], theirs, tolerance = 1e-4)
  expect_equal(membership(net, x, quiet = TRUE), WGCNA::signedKME(backwards, net$MEs), tolerance = 1e-4)
})

test_that("every form of a bulk table gives the same modules", {
  whole <- round(100 * x)
  whole[3, 7] <- NA
  expected <- modules(whole, quiet = TRUE)$genes
  integers <- structure(as.integer(whole), dim = dim(x), dimnames = dimnames(x))
  path <- tempfile(fileext = ".csv")
  write.csv(whole, path)
  with_ids <- data.frame(gene = rownames(x), integers, description = "a protein", row.names = NULL, check.names = FALSE)
  for (table in list(integers, as.data.frame(whole), with_ids, Matrix::Matrix(whole), path)) {
    expect_equal(modules(table, quiet = TRUE)$genes, expected)
  }
  expect_equal(modules(Matrix::Matrix(whole, sparse = TRUE), quiet = TRUE)$genes, expected)
  expect_equal(modules(as.data.frame(t(integers)), transpose = TRUE, quiet = TRUE)$genes, expected)
  expect_equal(canonicalise_labels(find_colors(unname(whole))), canonicalise_labels(expected$module))
  for (heading in c("gene", "probe_id")) {
    names(with_ids)[1] <- heading
    expect_named(find_colors(with_ids[-5, ]), rownames(x)[-5])
  }
  expect_named(find_colors(data.frame(symbol = rownames(x), x, row.names = 7001:7200)), as.character(7001:7200))
})

test_that("values are borrowed", {
  skip_if_not(capabilities("profmem"))
  large <- x[rep(1:200, 5), ] + rnorm(60000)
  rownames(large) <- paste0("gene", 1:1000)
  log <- tempfile()
  Rprofmem(log, threshold = 4 * length(large))
  find_colors(large)
  copy <- large + 1
  Rprofmem(NULL)
  expect_length(grep("^[0-9]", readLines(log)), 1)
})

test_that("every form of cells gives the same modules", {
  counts <- simulate_cells()$counts
  expected <- find_colors(counts)
  expect_equal(canonicalise_labels(expected), rep(c(1, 2, 3, 0), c(25, 25, 25, 325)))
  expect_equal(find_colors(methods::as(counts, "TsparseMatrix")), expected)
  expect_equal(find_colors(Matrix::t(counts), transpose = TRUE), expected)
  expect_equal(find_colors(as.matrix(counts)), expected)
})

test_that("an experiment brings its counts and its sheet", {
  skip_if_not_installed("SummarizedExperiment")
  cells <- simulate_cells()
  assays <- list(logcounts = log1p(cells$counts), counts = cells$counts)
  experiment <- SummarizedExperiment::SummarizedExperiment(assays, colData = cells$sheet)
  notes <- capture_messages(net <- modules(experiment, regress = "donor"))
  expect_match(notes, "took the layer counts", all = FALSE)
  expect_equal(net$genes, modules(cells$counts, samples = cells$sheet, regress = "donor", quiet = TRUE)$genes)
  expect_match(capture_messages(modules(experiment, layer = "logcounts")), "values in logcounts", all = FALSE)
  expect_error(modules(experiment, transpose = TRUE), "leave out `transpose`", class = "gclust_usage_error")

  delayed <- SummarizedExperiment::SummarizedExperiment(DelayedArray::DelayedArray(cells$counts))
  expect_equal(find_colors(delayed), find_colors(cells$counts))

  sheet <- data.frame(dose = x[1, ])
  bulk <- SummarizedExperiment::SummarizedExperiment(x, colData = sheet)
  net <- modules(bulk, quiet = TRUE)
  expect_equal(traits(net, bulk, quiet = TRUE), traits(net, x, sheet, quiet = TRUE))
})

test_that("a sheet is joined by name, and a factor holds labels", {
  net <- modules(x, quiet = TRUE)
  sheet <- data.frame(dose = x[1, ], stage = factor(rep(1:3, 20)))
  expected <- traits(net, x, sheet, quiet = TRUE)
  expect_equal(expected$r[expected$trait == "dose"], c(cor(net$MEs, sheet$dose)), tolerance = 1e-5)
  expect_setequal(expected$test[expected$trait == "stage"], c("overall", "level"))
  expect_equal(traits(net, x, sheet[60:1, ], quiet = TRUE), expected)
  expect_equal(traits(net, x, data.frame(sheet, id = colnames(x), row.names = NULL)[60:1, ], quiet = TRUE), expected)
})

test_that("names in any encoding come back as they were", {
  rownames(x)[1:2] <- c(iconv("g\u00e8ne", "UTF-8", "latin1"), "NA")
  expect_equal(names(find_colors(x)), rownames(x))
})

test_that("cohorts come as a list, or as WGCNA's multiExpr", {
  halves <- list(early = x[, 1:30], late = x[, 31:60])
  net <- modules(halves, quiet = TRUE)
  expect_true(all(c("membership_early", "membership_late") %in% names(net$genes)))
  multi <- lapply(halves, function(half) list(data = t(half)))
  expect_equal(modules(multi, transpose = TRUE, quiet = TRUE)$genes, net$genes)
  kept <- preserve(net, halves$early, halves["late"], quiet = TRUE)
  expect_equal(paste(kept$cohort, kept$verdict), rep("late preserved", 2))
})

test_that("a table without modules gives empty results", {
  net <- modules(x[41:200, ], quiet = TRUE)
  expect_equal(c(nrow(net$modules), dim(net$MEs), sum(net$colors)), c(0, 60, 0, 0))
})

test_that("plot draws on the device, and leaves other plots alone", {
  expect_identical(gclust::plot, base::plot)
  skip_if_not_installed("png")
  grDevices::pdf(NULL)
  on.exit(grDevices::dev.off())
  # As from a user's script, which cannot see the method itself.
  variables <- list(net = as_modules(find_colors(x)), x = x)
  eval(quote(plot(net, x, figure = "averaged", quiet = TRUE)), variables, globalenv())
  expect_match(grid::grid.ls(print = FALSE)$name, "rastergrob")
})

test_that("a bad table is refused with the cause", {
  expect_rejected <- function(table, message, class = "gclust_data_error") {
    expect_error(modules(table), message, class = class)
  }
  expect_rejected(t(x), "samples in rows.*`transpose`")
  expect_rejected(replace(x, 7, -Inf), "gene gene7 is infinite in sample s-1")
  expect_rejected(transform(as.data.frame(x), last = c("n.d.", x[-1, 1])), "last holds numbers as text, with 'n.d.'")
  expect_rejected(x[0, ], "is empty")
  expect_rejected(x > 0, "not this logical matrix", "gclust_usage_error")
  expect_rejected(x[, 1], "not this numeric", "gclust_usage_error")
})
