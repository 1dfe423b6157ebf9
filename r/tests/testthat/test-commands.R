for (name in c("golub", "liver", "cells")) {
  test_that(paste("each function equals its command on", name), {
    study <- make_study(name)
    genes <- rownames(study$objects$expression)
    read_in_order <- function(path) {
      written <- read_tsv(path)
      expect_equal(nrow(written), length(genes))
      written[match(genes, written$gene), ]
    }

    for (case in list(
      list("modules", "expression"),
      list("modules", c("expression", "samples"), list(regress = "group", min_size = 8, signed = TRUE)),
      list("mmc", "expression", list(sigma = 0.3)),
      list("curvature", "expression", list(tcor = 0.7, tcurv = 0.4))
    )) {
      arguments <- append(case, list(study), 1)
      expect_written(do.call(run_function, arguments)$genes, read_in_order(do.call(run_program, arguments)))
    }

    scores <- tempfile()
    path <- run_program("filter", study, "expression", list(scores = scores))
    kept <- run_function("filter", study, "expression")
    expect_written(kept$genes, read_tsv(scores))
    if (name != "cells") expect_equal(kept$table, as.matrix(read_tsv(path, row.names = 1)))

    study$objects$modules <- run_function("modules", study, "expression")
    found <- read_in_order(run_program("modules", study, "expression"))
    study$files$modules <- tempfile(fileext = ".csv")
    write.csv(found, study$files$modules, row.names = FALSE)
    all <- c("modules", "expression", "samples")
    for (case in list(
      list("enrich", c("modules", "sets")),
      list("traits", all, list(permutations = 100)),
      list("preserve", all, list(by = "group", permutations = 20)),
      list("tree", all[1:2])
    )) {
      arguments <- append(case, list(study), 1)
      expect_written(do.call(run_function, arguments), read_tsv(do.call(run_program, arguments)))
    }

    correlations <- tempfile()
    written <- read_tsv(run_program("eigengenes", study, all[1:2], list(membership = correlations)), row.names = 1)
    if (name != "cells") written <- setNames(as.data.frame(t(written)), paste0("ME", rownames(written)))
    found <- run_function("eigengenes", study, all[1:2])
    expect_equal(found, written)
    expect_equal(study$objects$modules$MEs, found, tolerance = 1e-5)
    expect_equal(run_function("membership", study, all[1:2]), read_tsv(correlations, row.names = 1), ignore_attr = TRUE)

    picture <- run_function("plot", study, all[1:2], list(figure = "averaged", output = tempfile(fileext = ".png")))
    drawn <- run_program("plot", study, all[1:2], list(figure = "averaged"), tempfile(fileext = ".png"))
    expect_equal(unname(tools::md5sum(picture)), unname(tools::md5sum(drawn)))

    own <- run_function("report", study, c(all, "sets"), list(output = tempfile()))
    expect_true(identical(read_page(own), read_page(run_program("report", study, c(all, "sets")))))
  })
}

test_that("the version is the library's", {
  expect_equal(modules(simulate_table(), quiet = TRUE)$summary$version, as.character(packageVersion("gclust")))
})
