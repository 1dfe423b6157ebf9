x <- simulate_table()

test_that("errors name arguments", {
  refused <- function(message, ...) expect_error(modules(x, ..., quiet = TRUE), message, class = "gclust_usage_error")
  refused("`min_size` must be in .3, ", min_size = 2)
  refused("`min_size` must be a number", min_size = c(4, 5))
  refused("`min_size` must be a number", min_size = NA_integer_)
  refused("`signed` must be true or false", signed = NA)
  refused("`method` must be text", method = stats::cor)
  refused("no argument `minModuleSize`", minModuleSize = 30)
  refused("name each argument", 30)
  refused("takes no `output`", output = "modules.tsv")
  refused("`min_cohorts` requires several tables.* or `by`", min_cohorts = 2)
  expect_error(modules(), "expression")
})

test_that("notes are messages, and warnings are warnings", {
  expect_match(capture_messages(modules(x))[1], "read 200 genes and 60 samples from `expression`")
  expect_silent(modules(x, quiet = TRUE))
  x[, 5] <- 8 * x[, 5]
  caught <- expect_warning(modules(x, quiet = TRUE), "s-5 .*`method` bicor", class = "gclust_warning")
  expect_equal(conditionCall(caught), quote(modules(x, quiet = TRUE)))
})

test_that("Ctrl-C stops a run, and R goes on", {
  before <- modules(x, quiet = TRUE)
  directory <- tempfile()
  dir.create(directory)
  # The signal is sent once the run has begun its hours of work.
  is_sent <- FALSE
  send <- function(note) {
    if (!is_sent) tools::pskill(Sys.getpid(), tools::SIGINT)
    is_sent <<- TRUE
    invokeRestart("muffleMessage")
  }
  outcome <- tryCatch(
    withCallingHandlers(modules(x, resamples = 1e5, report = file.path(directory, "report.html")), message = send),
    interrupt = function(condition) "interrupted"
  )
  expect_equal(outcome, "interrupted")
  expect_length(list.files(directory, all.files = TRUE, no.. = TRUE), 0)
  expect_equal(modules(x, quiet = TRUE), before)
})

test_that("forked workers can call it", {
  expected <- modules(x, quiet = TRUE)$colors
  found <- parallel::mclapply(1:2, function(count) modules(x, threads = count, quiet = TRUE)$colors, mc.cores = 2)
  expect_equal(found, list(expected, expected))
})
