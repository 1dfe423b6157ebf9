# Rscript enrich.R MODULES GMT FDR: every module against every set, by one table and one call of phyper.
arguments <- commandArgs(trailingOnly = TRUE)
modules <- read.delim(arguments[1])
lines <- strsplit(readLines(arguments[2]), "\t", fixed = TRUE)
members <- lapply(lines, `[`, -(1:2))

gene <- match(unlist(members), modules$gene)
set <- rep(seq_along(members), lengths(members))[!is.na(gene)]
gene <- gene[!is.na(gene)]
background <- unique(gene)
module <- factor(modules$module, setdiff(sort(unique(modules$module)), 0))

overlap <- table(factor(set, seq_along(members)), module[gene])
set_size <- tabulate(set, length(members))[row(overlap)]
module_size <- tabulate(module[background], nlevels(module))[col(overlap)]
p <- phyper(c(overlap) - 1, set_size, length(background) - set_size, module_size, lower.tail = FALSE)
q <- p.adjust(p, "BH")

shown <- which(overlap >= 2 & q <= as.numeric(arguments[3]))
result <- data.frame(
  module = levels(module)[col(overlap)[shown]], set = vapply(lines, `[`, "", 1)[row(overlap)[shown]],
  overlap = overlap[shown], p = p[shown], q = q[shown]
)
write.table(result, sep = "\t", quote = FALSE, row.names = FALSE)
