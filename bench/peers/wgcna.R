# Rscript wgcna.R TABLE: WGCNA's automatic route on all cores, written as a module table.
suppressPackageStartupMessages(library(WGCNA))
samples <- t(read.delim(commandArgs(trailingOnly = TRUE)[1], row.names = 1, check.names = FALSE))

sink(nullfile())
allowWGCNAThreads(parallel::detectCores())
fitted <- suppressWarnings(pickSoftThreshold(samples))$powerEstimate
# Without a usable scale-free fit, WGCNA's default power stands in.
network <- blockwiseModules(samples, power = if (isTRUE(fitted >= 3)) fitted else 6, numericLabels = TRUE)
sink()

writeLines(c("gene\tmodule", paste(colnames(samples), network$colors, sep = "\t")))
