# Rscript wgcna_cohorts.R consensus A B, or preserve A B MODULES: WGCNA across two cohorts with the same genes.
suppressPackageStartupMessages(library(WGCNA))
words <- commandArgs(trailingOnly = TRUE)
cohorts <- lapply(words[2:3], function(path) list(data = t(read.delim(path, row.names = 1, check.names = FALSE))))
names(cohorts) <- c("first", "second")
genes <- colnames(cohorts$first$data)

sink(nullfile())
if (words[1] == "consensus") {
  found <- blockwiseConsensusModules(cohorts, power = 6, numericLabels = TRUE, saveIndividualTOMs = FALSE)
  result <- data.frame(gene = genes, module = found$colors)
} else {
  modules <- read.delim(words[4], row.names = 1)[genes, "module"]
  found <- modulePreservation(cohorts, list(first = modules), nPermutations = 20, savePermutedStatistics = FALSE)
  z <- found$preservation$Z[[1]][[2]]
  result <- data.frame(module = rownames(z), Zsummary = z$Zsummary.pres)
}
sink()
write.table(result, sep = "\t", quote = FALSE, row.names = FALSE)
