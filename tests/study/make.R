# Makes a small study, and what R and WGCNA find in it. Run it in this folder: Rscript make.R
set.seed(1)
save <- function(table, name) write.table(table, paste0(name, ".tsv"), sep = "\t", quote = FALSE, row.names = FALSE)
save_matrix <- function(values, name) save(data.frame(gene = rownames(values), values, check.names = FALSE), name)

samples <- data.frame(
  sample = sprintf("s%02d", 1:20), dose = round(rnorm(20, 5), 2), age = round(runif(20, 20, 70), 1),
  tissue = sample(rep(c("gut", "liver", "skin"), c(8, 7, 5))), batch = rep(c("a", "b"), 10)
)
drivers <- rbind(samples$dose, 2 * (samples$tissue == "liver"), rnorm(20))
module <- rep(c(1, 2, 3, 0), c(10, 8, 6, 6))
sign <- ifelse(seq_along(module) %% 4 == 0, -1, 1)
values <- round(rbind(drivers[module, ], matrix(0, 6, 20)) * sign + rnorm(600, 10, 0.6), 2)
dimnames(values) <- list(sprintf("g%02d", 1:30), samples$sample)
values[module == 0, ][sample(120, 12)] <- NA
samples$dose[3] <- NA
samples$tissue[c(5, 11)] <- NA
save_matrix(values, "expression")
save(samples, "samples")
save(data.frame(gene = rownames(values), module), "modules")

sets <- c(list(1:8, c(9, 11:16)), lapply(c(3, 5, 9, 14, 22), sample, x = 28))
names(sets) <- paste0("set", seq_along(sets))
members <- sapply(sets, function(set) paste(rownames(values)[set], collapse = "\t"))
writeLines(paste(names(sets), "na", members, "stranger", sep = "\t"), "sets.gmt")
background <- unique(unlist(sets))
tests <- expand.grid(module = 1:3, set = names(sets))
tests$overlap <- mapply(function(m, set) sum(module[set] == m), tests$module, sets[tests$set])
size <- lengths(sets)[tests$set]
drawn <- tabulate(module[background])[tests$module]
tests$p <- phyper(tests$overlap - 1, size, length(background) - size, drawn, lower.tail = FALSE)
tests$q <- p.adjust(tests$p, "BH")
tests$frequency <- tests$overlap / drawn
tests$fold <- tests$frequency / (size / length(background))
save(tests[order(tests$module, signif(tests$p, 10)), ], "r_enrich")

found <- WGCNA::moduleEigengenes(t(values[module > 0, ]), module[module > 0])$eigengenes
eigengenes <- t(structure(as.matrix(found), dimnames = list(samples$sample, 1:3)))
save_matrix(eigengenes, "r_eigengenes")
save_matrix(cor(t(values), t(eigengenes), use = "pairwise.complete.obs"), "r_membership")

fit <- function(y, x, covariates) {
  model <- lm(y ~ ., data.frame(samples[covariates], x, y))
  table <- anova(model)
  slope <- if (is.numeric(x)) coef(model)[["x"]] else NA
  r <- sqrt(table["x", "Sum Sq"] / sum(table[c("x", "Residuals"), "Sum Sq"])) * if (isTRUE(slope < 0)) -1 else 1
  p <- if (is.numeric(x) && length(covariates) == 0) cor.test(x, y)$p.value else table["x", "Pr(>F)"]
  data.frame(n = nobs(model), r, p, effect = slope)
}
test_traits <- function(covariates) {
  rows <- NULL
  for (m in 1:3) {
    y <- c(scale(eigengenes[m, ]))
    for (trait in c("dose", "tissue")) {
      rows <- rbind(rows, data.frame(module = m, trait, level = NA, fit(y, samples[[trait]], covariates), score = NA))
    }
    for (level in unique(na.omit(samples$tissue))) {
      x <- as.numeric(samples$tissue == level)
      score <- mean(abs(cor(t(values[module == m, ]), x, use = "complete.obs")))
      rows <- rbind(rows, data.frame(module = m, trait = "tissue", level, fit(y, x, covariates), score))
    }
  }
  cbind(rows, q = ave(rows$p, is.na(rows$level), FUN = function(p) p.adjust(p, "BH")))
}
save(test_traits(NULL), "r_traits")
save(test_traits(c("age", "batch")), "r_traits_adjusted")

genes <- do.call(rbind, apply(values, 1, fit, samples$tissue, c("age", "batch")))
genes$q <- p.adjust(genes$p, "BH")
save(data.frame(gene = rownames(values), genes[c("n", "r", "p", "q")], kept = 1 * (genes$q <= 0.01)), "r_filter")

left <- t(apply(values, 1, function(y) residuals(lm(y ~ age + batch, samples, na.action = na.exclude))))
save_matrix(signif(structure(left, dimnames = dimnames(values)), 8), "r_residuals")
