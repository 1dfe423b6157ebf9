set.seed(1)
sheet <- data.frame(dose = rnorm(60), batch = sample(c("a", "b"), 60, TRUE))
labels <- rep(1:0, c(20, 80))
values <- matrix(rnorm(100 * 60), 100) + 2 * outer(labels, sheet$dose)
sorted <- order(sheet$batch)

correlate_dose <- function(table, samples) traits(labels, table, samples, trait = "dose", quiet = TRUE)$r[1]

test_that("unnamed samples that were selected with their sheet are joined by position", {
  for (index in list(1:60, which(sheet$batch == "a"), (1:60)[-3], sorted[1:40], sample(60, replace = TRUE))) {
    expect_gt(correlate_dose(values[, index], sheet[index, ]), 0.98)
  }
})

test_that("permuted row numbers are ambiguous", {
  for (table in list(values, values[, sorted])) {
    expect_error(correlate_dose(table, sheet[sorted, ]), "reordered integer index", class = "gclust_data_error")
  }
  expect_gt(correlate_dose(values[, sorted], data.frame(sheet[sorted, ], row.names = NULL)), 0.98)
  expect_error(correlate_dose(values[, -1], sheet), "has 60 rows for 59 samples", class = "gclust_data_error")
})

test_that("numeric sample names are joined by name, and never by stale row numbers", {
  colnames(values) <- 1:60
  expect_gt(correlate_dose(values, sheet[sorted, ]), 0.98)
  colnames(values) <- sheet$sample <- sample(60)
  expect_gt(correlate_dose(values, sheet), 0.98)
  expect_error(correlate_dose(values, sheet[sorted, ]), "index and its column sample", class = "gclust_data_error")
})
