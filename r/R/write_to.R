#' Add modules and scores to a Seurat object or an experiment
#'
#' Cells and genes are joined by name. A cell that was not analysed gets `NA`, and a gene module 0. Columns from an
#' earlier call with the same `key` are replaced.
#'
#' @param modules A result of [modules()], [mmc()] or [curvature()].
#' @param object A Seurat object or a `SummarizedExperiment`.
#' @param key The prefix of the new columns.
#' @return `object`, with the scores in its `meta.data` or `colData`: `gclust_module_1` and so on, or `gclust_ME1` for
#'   bulk samples. Its genes' metadata get `gclust_module`, and `gclust_membership` and `gclust_core` where the method
#'   has them.
#' @export
write_to <- function(modules, object, key = "gclust") {
  is_seurat <- methods::is(object, "Seurat")
  if (!inherits(modules, "gclust_modules") || !is_seurat && !methods::is(object, "SummarizedExperiment")) {
    signal_error("usage", "give a result of gclust, and then a Seurat object or a SummarizedExperiment", sys.call())
  }
  if (!is_seurat) {
    genes <- get_dimension_names(object, 1)
    SummarizedExperiment::rowData(object) <- add_genes(SummarizedExperiment::rowData(object), genes, modules, key)
    cells <- get_dimension_names(object, 2)
    SummarizedExperiment::colData(object) <- add_scores(SummarizedExperiment::colData(object), cells, modules, key)
    return(object)
  }
  assays <- rank_seurat_assays(object)
  name <- names(which.max(vapply(assays, function(assay) sum(rownames(assay) %in% modules$genes$gene), 0)))
  assay <- assays[[name]]
  slot <- if (methods::is(assay, "StdAssay")) "meta.data" else "meta.features"
  methods::slot(assay, slot) <- add_genes(methods::slot(assay, slot), rownames(assay), modules, key)
  object@assays[[name]] <- assay
  object@meta.data <- add_scores(object@meta.data, rownames(object@meta.data), modules, key)
  object
}

# Rows and columns without names are numbered in a result.
get_dimension_names <- function(object, dimension) {
  names <- dimnames(object)[[dimension]]
  if (is.null(names)) as.character(seq_len(dim(object)[dimension])) else names
}

# Returns the index of each of `names` in `result_names`, where the repeats of A are A~2, A~3 and so on.
match_result_names <- function(names, result_names, noun) {
  occurrence <- stats::ave(seq_along(names), names, FUN = seq_along)
  indices <- match(ifelse(occurrence == 1, names, paste0(names, "~", occurrence)), result_names)
  if (all(is.na(indices))) {
    signal_error("data", sprintf("`object` has none of the result's %ss, such as '%s'", noun, result_names[1]))
  }
  indices
}

add_genes <- function(metadata, genes, modules, key) {
  rows <- match_result_names(genes, modules$genes$gene, "gene")
  defaults <- list(module = 0L, membership = NA_real_, core = FALSE)
  for (name in names(defaults)) {
    column <- modules$genes[[name]]
    metadata[[paste0(key, "_", name)]] <- if (!is.null(column)) replace(column[rows], is.na(rows), defaults[[name]])
  }
  metadata
}

add_scores <- function(metadata, cells, modules, key) {
  prefix <- paste0(key, "_")
  suffixes <- substring(names(metadata), nchar(prefix) + 1)
  metadata <- metadata[!(startsWith(names(metadata), prefix) & grepl("^(module_|ME)[0-9]+$", suffixes))]
  scores <- modules[["MEs"]]
  if (is.null(scores)) {
    return(metadata)
  }
  rows <- match_result_names(cells, rownames(scores), "cell")
  for (name in names(scores)) metadata[[paste0(prefix, name)]] <- scores[[name]][rows]
  metadata
}
