# GCLUST_PROGRAM names the command, GCLUST_DATA the directory that has golub, and GCLUST_REAL_DATA the one that has
# liver.

read_tsv <- function(path, ...) read.delim(path, check.names = FALSE, na.strings = c("NA", ""), ...)

run_quietly <- function(code) suppressMessages(suppressWarnings(code, classes = "gclust_warning"))

# Two modules of 20 genes among 200.
simulate_table <- function() {
  set.seed(1)
  x <- matrix(rnorm(200 * 60), 200, dimnames = list(paste0("gene", 1:200), paste0("s-", 1:60)))
  x[1:40, ] <- x[1:40, ] + 2 * matrix(rnorm(2 * 60), 2)[rep(1:2, each = 20), ]
  x
}

# Counts in which the first 75 genes are three programs, each at work in a fifth of the cells.
simulate_cells <- function(cells = 1200, genes = 400) {
  set.seed(1)
  usage <- matrix((runif(3 * cells) < 0.2) * rgamma(3 * cells, 4, scale = 2), 3)
  rates <- outer(runif(genes, 0.1, 0.5), rlnorm(cells, 0, 0.3))
  rates[1:75, ] <- rates[1:75, ] * (1 + usage[rep(1:3, each = 25), ])
  names <- list(paste0("gene", seq_len(genes)), paste0("cell", seq_len(cells)))
  counts <- Matrix::Matrix(rpois(length(rates), rates), genes, dimnames = names, sparse = TRUE)
  donor <- factor(rep_len(paste0("d", 1:7), cells))
  list(counts = counts, sheet = data.frame(donor, usage = usage[1, ], row.names = names[[2]]))
}

# Which genes go together, however the modules are numbered.
canonicalise_labels <- function(labels) ifelse(unname(labels) == 0, 0, match(labels, unique(labels[labels != 0])))

# The same inputs as files and in memory. The sheet's column `group` has two halves.
make_study <- function(name) {
  variable <- if (name == "liver") "GCLUST_REAL_DATA" else "GCLUST_DATA"
  for (each in c("GCLUST_PROGRAM", variable)) testthat::skip_if(Sys.getenv(each) == "", paste(each, "is not set"))
  directory <- tempfile()
  dir.create(directory)
  if (name == "cells") {
    cells <- simulate_cells()
    table <- cells$counts
    sheet <- transform(cells$sheet, usage = round(cells$sheet$usage, 3))
    path <- file.path(directory, "cells")
    dir.create(path)
    Matrix::writeMM(table, file.path(path, "matrix.mtx"))
    writeLines(rownames(table), file.path(path, "features.tsv"))
    writeLines(colnames(table), file.path(path, "barcodes.tsv"))
  } else {
    path <- file.path(Sys.getenv(variable), if (name == "liver") "liver.tsv.gz" else "golub.tsv")
    table <- as.matrix(read_tsv(path, row.names = 1, quote = ""))
    sheet <- read_tsv(file.path(dirname(path), paste0(name, "_samples.tsv")), row.names = 1)
    sheet <- sheet[seq_len(min(5, ncol(sheet)))]
  }
  sheet$group <- rep_len(c("a", "b"), nrow(sheet))
  sets <- split(rownames(table), paste0("set", (seq_len(nrow(table)) - 1) %/% 25 %% 20))
  files <- list(
    expression = path, samples = file.path(directory, "samples.csv"), sets = file.path(directory, "sets.gmt")
  )
  write.csv(sheet, files$samples)
  writeLines(paste(names(sets), "", vapply(sets, paste, "", collapse = "\t"), sep = "\t"), files$sets)
  list(files = files, objects = list(expression = table, samples = sheet, sets = sets))
}

# `inputs` names the study's own, of which the first is the main one.
run_program <- function(name, study, inputs, options = list(), output = tempfile()) {
  given <- c(study$files[inputs], options)
  flags <- c("", paste0("--", gsub("_", "-", names(given)[-1])))[seq_along(given)]
  words <- paste(flags, ifelse(vapply(given, isTRUE, NA), "", shQuote(unlist(given))))
  testthat::expect_equal(system2(Sys.getenv("GCLUST_PROGRAM"), c(name, "-o", output, words), stderr = FALSE), 0)
  output
}

run_function <- function(name, study, inputs, options = list()) {
  given <- lapply(setNames(inputs, c("", inputs[-1])), function(input) bquote(study$objects[[.(input)]]))
  run_quietly(eval(as.call(c(call("::", quote(gclust), as.name(name)), given, options))))
}

# R reads a few decimals to another double than the nearest, so the last digit may differ.
expect_written <- function(frame, written, tolerance = 1e-9) {
  testthat::expect_gt(nrow(frame), 0)
  testthat::expect_named(frame, names(written))
  for (name in names(frame)) {
    convert_column <- if (is.character(frame[[name]])) as.character else as.numeric
    actual <- convert_column(frame[[name]])
    testthat::expect_equal(actual, convert_column(written[[name]]), tolerance = tolerance, info = name)
  }
}

# Without the call and the inputs' names, and without the figures, whose ids cairo counts up through a process.
read_page <- function(path) {
  varying <- '"(command|svg)":".*?[^\\\\]"|"warnings":\\[.*?\\](?=[,}])|`sets`|sets.gmt'
  gsub(varying, "", readLines(path), perl = TRUE, useBytes = TRUE)
}
