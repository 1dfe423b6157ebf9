to_frame <- function(output) list2DF(output$columns)

# The values come transposed, which is how WGCNA has them.
to_sample_matrix <- function(output) {
  table <- output$matrix
  structure(table$values, dimnames = list(table$columns, table$rows))
}

to_eigengenes <- function(output) {
  if (!is.null(output$columns)) {
    return(structure(list2DF(output$columns[-1]), row.names = output$columns$cell))
  }
  values <- to_sample_matrix(output)
  colnames(values) <- sprintf("ME%s", colnames(values))
  as.data.frame(values)
}

#' @importFrom jsonlite parse_json
to_summary <- function(result) parse_json(result$summary, simplifyVector = TRUE)

to_modules <- function(result) {
  output <- as_modules(to_frame(result$output))
  output$modules <- to_frame(result$modules)
  if (!is.null(result$eigengenes)) output[["MEs"]] <- to_eigengenes(result$eigengenes)
  if (!is.null(result$sweep)) output$sweep <- to_frame(result$sweep)
  output$summary <- to_summary(result)
  output
}

#' Modules from anywhere
#'
#' Gives modules the class that [plot()][plot.gclust_modules] needs. The other functions take any of these as they are.
#'
#' @param modules A data frame with the columns `gene` and `module`, or a vector of modules named by gene. 0 and
#'   `"grey"` mean no module.
#' @return A `gclust_modules` with `genes` and `colors`; see [modules()].
#' @examples
#' as_modules(c(TP53 = "blue", MDM2 = "blue", ACTB = "grey"))
#' @export
as_modules <- function(modules) {
  if (inherits(modules, "gclust_modules")) {
    return(modules)
  }
  if (is.atomic(modules) && !is.null(names(modules))) {
    modules <- data.frame(gene = names(modules), module = unname(modules))
  }
  if (!is.data.frame(modules) || !all(c("gene", "module") %in% names(modules))) {
    signal_error("usage", "`modules` must have the columns gene and module, or be a vector named by gene", sys.call())
  }
  structure(list(genes = modules, colors = structure(modules$module, names = modules$gene)), class = "gclust_modules")
}

#' @export
print.gclust_modules <- function(x, ...) {
  assigned <- x$colors[!x$colors %in% c(0, "grey", "gray", NA)]
  cat(length(unique(assigned)), "modules holding", length(assigned), "of", length(x$colors), "genes\n")
  shown <- seq_len(min(NROW(x$modules), 10))
  if (length(shown) > 0) print(x$modules[shown, ], row.names = FALSE, ...)
  if (NROW(x$modules) > length(shown)) cat("and more in $modules\n")
  invisible(x)
}
