# Writes the study and the expected values of tests/cli/designs_test.cpp. Run it in tests/expected.
library(survival)
set.seed(24)
index <- 0:95
donor <- index %/% 6 + 1
sheet <- data.frame(
  sample = paste0("s", index), donor = paste0("d", donor), strain = c("wt", "mut")[donor %% 2 + 1],
  diet = c("lean", "fat")[(donor - 1) %/% 8 + 1], age = round(runif(16, 20, 70), 1)[donor],
  minute = c(0, 15, 120)[index %% 3 + 1], treated = c("no", "yes")[index %/% 3 %% 2 + 1],
  batch = sample(c("x", "y", "z"), 96, TRUE), rin = replace(round(rnorm(96, 8), 2), c(5, 50), NA),
  time = replace(rpois(96, 8), 7, NA), event = replace(rbinom(96, 1, 0.7), 9, NA),
  os_time = rpois(16, 10)[donor], os_event = rep(c(1, 1, 0, 1), 4)[donor]
)
signal <- with(sheet, (minute == 15) * (1 + (strain == "mut")) - 0.15 * replace(time, 7, 8))
signal <- signal + rnorm(16)[donor] / 2
genes <- round(rbind(signal + rnorm(96), rnorm(96), replace(rnorm(96) - signal, c(2, 30, 31, 77), NA)), 3)
write_tsv <- function(table, name) {
  write.table(table, paste0("designs_", name, ".tsv"), sep = "\t", quote = FALSE, row.names = FALSE)
}
write_tsv(sheet, "samples")
write_tsv(data.frame(gene = paste0("g", 1:3), setNames(as.data.frame(genes), sheet$sample)), "expression")
write_tsv(data.frame(gene = paste0("g", 1:3), module = 1:3), "modules")

# Levels are in the order of the sheet. The eigengene of a module of one gene is that gene.
sheet[] <- lapply(sheet, function(column) if (is.character(column)) factor(column, unique(column)) else column)
sheet$groups <- factor(sheet$minute)

# Each of these returns a matrix with the columns effect and p.
test_last_term <- function(formula, data) {
  fit <- lm(terms(formula, keep.order = TRUE), data)
  last <- tail(anova(fit), 2)[1, ]
  cbind(if (last$Df == 1) tail(coef(fit), 1) else NA, last$`Pr(>F)`)
}
test_coefficients <- function(formula, data, count) tail(coef(summary(lm(formula, data))), count)[, c(1, 4)]
test_hazard <- function(formula, data) {
  coef(summary(coxph(formula, data, control = coxph.control(eps = 1e-11, toler.chol = 1e-13))))["y", c(1, 5)]
}
# Each donor's slope of y on x, beside its constant columns.
fit_donor_slopes <- function(data, x) {
  slopes <- sapply(split(data.frame(x, y = data$y), data$donor), function(own) coef(lm(y ~ x, own))[2])
  transform(data[!duplicated(data$donor), ], y = slopes)
}
average_donors <- function(data) transform(data, y = ave(y, donor))[!duplicated(data$donor), ]

# The names are the command's options, and then the value of the column `test`.
cases <- list(
  "--trait minute --adjust batch,rin|overall" = \(d) test_last_term(y ~ batch + rin + groups, d),
  "--trait minute --adjust batch,rin|numeric" = \(d) test_last_term(y ~ batch + rin + minute, d),
  "--trait minute --reference minute=15 --adjust batch,rin|contrast" = \(d) {
    test_coefficients(y ~ batch + rin + relevel(groups, "15"), d, 2)
  },
  "--trait strain:minute --adjust batch,rin|interaction" = \(d) test_last_term(y ~ batch + rin + strain * groups, d),
  "--trait strain:minute --numeric minute|interaction" = \(d) test_last_term(y ~ strain * minute, d),
  "--trait strain:treated --reference strain=wt|interaction" = \(d) {
    test_last_term(y ~ relevel(strain, "wt") * treated, d)
  },
  "--trait batch:rin --adjust age|interaction" = \(d) test_last_term(y ~ age + batch * rin, d),
  "--trait age:rin|interaction" = \(d) test_last_term(y ~ age * rin, d),
  "--trait time,event|survival" = \(d) test_hazard(Surv(time, event) ~ y, d),
  "--trait age --survival time,event --adjust batch,rin|survival" = \(d) {
    test_hazard(Surv(time, event) ~ y + batch + rin, d)
  },
  "--unit donor --trait strain:diet --adjust age|interaction" = \(d) {
    test_last_term(y ~ age + strain * diet, average_donors(d))
  },
  "--unit donor --trait strain:treated|interaction" = \(d) {
    test_last_term(y ~ strain, fit_donor_slopes(d, d$treated == "yes"))
  },
  "--unit donor --trait strain:minute|interaction" = \(d) {
    p <- sapply(levels(d$groups), \(level) test_last_term(y ~ strain, fit_donor_slopes(d, d$groups == level))[2])
    cbind(NA, min(p.adjust(p, "BH")))
  },
  "--unit donor --trait treated:minute --numeric minute|interaction" = \(d) {
    slopes <- sapply(split(d, d$donor), \(own) coef(lm(y ~ treated * minute, own))[4])
    cbind(mean(slopes), t.test(slopes)$p.value)
  },
  "--unit donor --trait minute --reference minute=0|contrast" = \(d) {
    t(sapply(c(15, 120), function(level) {
      pair <- d[d$minute %in% c(0, level), ]
      test_coefficients(y ~ 1, fit_donor_slopes(pair, pair$minute == level), 1)
    }))
  },
  "--unit donor --trait strain --reference strain=wt --adjust age|contrast" = \(d) {
    test_last_term(y ~ age + relevel(strain, "wt"), average_donors(d))
  },
  "--unit donor --trait os_time --adjust age|survival" = \(d) {
    test_hazard(Surv(os_time, os_event) ~ y + age, average_donors(d))
  }
)
rows <- list()
for (case in names(cases)) {
  key <- strsplit(case, "|", fixed = TRUE)[[1]]
  # The missing values of module 3 unbalance the donors, which then get unequal weights.
  for (module in if (startsWith(case, "--unit")) 1:2 else 1:3) {
    values <- matrix(cases[[case]](transform(sheet, y = as.vector(scale(genes[module, ])))), ncol = 2)
    values <- signif(values, 11)
    rows <- c(rows, list(data.frame(options = key[1], test = key[2], module, effect = values[, 1], p = values[, 2])))
  }
}
write_tsv(do.call(rbind, rows), "tests")
