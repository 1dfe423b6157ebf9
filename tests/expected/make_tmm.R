# Writes two count tables, and edgeR's log counts per million of each. Run it in this folder: Rscript make_tmm.R
library(edgeR)
set.seed(1)
save <- function(values, name) {
  write.table(data.frame(gene = rownames(values), values), paste0(name, ".tsv"), sep = "\t", quote = FALSE, row.names = FALSE)
}
# In the sparse one most upper quartiles are 0, and edgeR chooses its reference another way.
for (kind in c("deep", "sparse")) {
  means <- outer(exp(rnorm(120, 3, 2)), c(1, 2, 0.5, 4, 1, 3))
  means[1:10, 2:3] <- 20 * means[1:10, 2:3]
  counts <- matrix(rnbinom(720, mu = means, size = 5), 120, dimnames = list(sprintf("g%03d", 1:120), letters[1:6]))
  if (kind == "sparse") counts[-(1:10), 1:5][runif(550) < 0.9] <- 0
  save(counts, paste0("tmm_", kind))
  sizes <- colSums(counts) * calcNormFactors(counts)
  save(round(log2(cpm(counts, lib.size = sizes) + 1), 8), paste0("tmm_", kind, "_log_cpm"))
  message(kind, ": the median upper quartile is ", median(apply(counts[rowSums(counts) > 0, ], 2, quantile, 0.75)))
}
