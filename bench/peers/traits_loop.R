# The loop that tests eigengenes in R: Rscript traits_loop.R EIGENGENES SHEET TRAITS COVARIATES
# Writes each test's p, and the CPU seconds of the loop alone.
suppressMessages(library(survival))
arguments <- commandArgs(TRUE)
eigengenes <- as.matrix(read.delim(arguments[1], row.names = 1))
sheet <- read.delim(arguments[2], row.names = 1, stringsAsFactors = TRUE)[colnames(eigengenes), ]
traits <- strsplit(arguments[3], ",")[[1]]
covariates <- strsplit(arguments[4], ",")[[1]]

test_trait <- function(trait, data) {
  if (endsWith(trait, "_time")) {
    response <- sprintf("Surv(%s, %s)", trait, sub("_time", "_event", trait))
    return(coef(summary(coxph(reformulate(c(covariates, "y"), response), data)))["y", 5])
  }
  anova(lm(reformulate(c(covariates, sub(":", "*", trait)), "y"), data))[trait, "Pr(>F)"]
}
seconds <- system.time(
  rows <- lapply(rownames(eigengenes), function(module) {
    data <- cbind(sheet, y = as.vector(scale(eigengenes[module, ])))
    data.frame(module, trait = traits, p = vapply(traits, test_trait, 0, data))
  })
)
result <- cbind(do.call(rbind, rows), loop_cpu_seconds = seconds[["user.self"]] + seconds[["sys.self"]])
write.table(result, stdout(), sep = "\t", quote = FALSE, row.names = FALSE)
