# Writes the independent results that the tests compare with. Run it in this folder; it needs WGCNA.
golub <- as.matrix(read.delim("../../data/golub.tsv", row.names = 1, check.names = FALSE))
save <- function(x, name) {
  write.table(data.frame(gene = rownames(x), signif(x, 10), check.names = FALSE), name,
              sep = "\t", quote = FALSE, row.names = FALSE)
}

tied <- round(golub[1:16, ], 1)
save(tied, "tied.tsv")
for (method in c("pearson", "spearman", "kendall")) save(cor(t(tied), method = method), paste0(method, ".tsv"))
save(WGCNA::bicor(t(tied)), "bicor.tsv")
save(`dimnames<-`(WGCNA::TOMsimilarity(abs(cor(t(tied)))^6, verbose = 0), list(rownames(tied), rownames(tied))),
     "overlap.tsv")

set.seed(1)
gappy <- replace(tied, sample(length(tied), 50), NA)
save(gappy, "gappy.tsv")
for (method in c("pearson", "kendall")) {
  save(stats::cor(t(gappy), method = method, use = "pairwise.complete.obs"), paste0("gappy_", method, ".tsv"))
}

scores <- function(x) {
  s <- abs(cov(t(x), use = "pairwise.complete.obs"))
  r <- abs(stats::cor(t(x), use = "pairwise.complete.obs"))
  others <- function(m, f) sapply(seq_len(nrow(m)), function(i) f(m[i, -i]))
  cbind(var = diag(s), sumcov = rowSums(s), sumcor = others(r, sum), varcov = others(s, var), varcor = others(r, var))
}
save(scores(golub)[seq(1, 3051, 61), ], "golub_scores.tsv")
save(scores(gappy), "gappy_scores.tsv")

# The published MMC search at one sigma, with a full eigendecomposition.
published_q <- function(x, sigma, refine) {
  a <- exp((abs(stats::cor(t(x))) - 1) / sigma^2)
  diag(a) <- 0
  b <- a / sum(a) - outer(rowSums(a), rowSums(a)) / sum(a)^2
  divide <- function(group) {
    if (length(group) < 2) return(0)
    part <- b[group, group] - diag(rowSums(b[group, group]))
    gain <- function(s) drop(s %*% part %*% s) / 2
    side <- ifelse(eigen(part, symmetric = TRUE)$vectors[, 1] < 0, -1, 1)
    while (refine) {
      best <- state <- side
      left <- seq_along(side)
      while (length(left) > 0) {
        move <- left[which.max((diag(part) - state * drop(part %*% state))[left])]
        state[move] <- -state[move]
        left <- setdiff(left, move)
        if (gain(state) > gain(best) + 1e-14) best <- state
      }
      if (identical(best, side)) break
      side <- best
    }
    if (gain(side) < 1e-14) 0 else gain(side) + divide(group[side < 0]) + divide(group[side > 0])
  }
  divide(seq_len(nrow(x)))
}
sigmas <- c(0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5)
q <- function(refine) sapply(sigmas, function(sigma) published_q(golub[101:220, ], sigma, refine))
save(`rownames<-`(cbind(sigma = sigmas, spectral = q(FALSE), refined = q(TRUE)), sigmas), "published_q.tsv")
