# Converts R objects to the records that gclust's src/bindings reads, without copying their values.

is_path <- function(value) is.character(value) && length(value) == 1 && is.null(dim(value)) && is.null(names(value))

# An integer64 stores its bits in doubles, which only bit64 can interpret.
to_double <- function(values) {
  if (inherits(values, "integer64")) loadNamespace("bit64")
  as.numeric(values)
}

describe_column <- function(column) {
  if (is.factor(column)) {
    return(list(values = as.integer(column) - 1L, levels = levels(column), is_factor = TRUE))
  }
  if (is.numeric(column)) {
    return(list(values = if (is.object(column)) to_double(column) else column))
  }
  if (all(is.na(column))) {
    return(list(values = rep(NA_real_, length(column))))
  }
  text <- as.character(column)
  levels <- unique(text)
  list(values = match(text, levels) - 1L, levels = levels)
}

# Returns `column` as an atomic vector, or NULL if it has several values in a row, as a list or a Surv has.
simplify_column <- function(column) {
  if (methods::is(column, "Rle")) column <- S4Vectors::decode(column)
  if (inherits(column, "POSIXlt")) column <- as.POSIXct(column)
  if (is.atomic(column) && length(column) == NROW(column) && NCOL(column) == 1) {
    if (is.null(dim(column))) column else structure(column, dim = NULL)
  }
}

# Returns NULL for automatic row names.
get_row_names <- function(frame) if (!is.data.frame(frame) || .row_names_info(frame) > 0) rownames(frame)

# Omits the columns that are not vectors.
describe_frame <- function(frame, row_names = NULL) {
  columns <- Filter(Negate(is.null), lapply(as.list(frame), simplify_column))
  list(
    columns = lapply(columns, describe_column), row_names = row_names,
    has_integer_index = is.integer(attr(frame, "row.names"))
  )
}

describe_expression_frame <- function(frame) {
  is_nested <- vapply(frame, function(column) NCOL(column) > 1, NA)
  if (any(is_nested)) {
    name <- names(frame)[is_nested][1]
    signal_error("usage", sprintf("the column %s holds a matrix; pass that matrix, or remove the column", name))
  }
  described <- describe_frame(frame)
  list(rows = get_row_names(frame), columns = names(described$columns), frame = described)
}

to_compressed_columns <- function(values) {
  loadNamespace("Matrix")
  for (class in c("CsparseMatrix", "generalMatrix", "dMatrix")) values <- methods::as(values, class)
  values
}

describe_sparse <- function(values, indices, starts, shape) {
  list(values = values, indices = indices, starts = starts, by_row = FALSE, shape = shape)
}

# Reads blocks of columns, since DelayedArray's own coercion to dgCMatrix replaces NA with 0.
describe_delayed <- function(values) {
  blocks <- DelayedArray::blockApply(
    values, to_compressed_columns, grid = DelayedArray::colAutoGrid(values), as.sparse = NA, BPPARAM = NULL
  )
  join_slots <- function(get_slot) unlist(lapply(blocks, get_slot), use.names = FALSE)
  describe_sparse(
    join_slots(function(block) block@x), join_slots(function(block) block@i),
    c(0L, cumsum(join_slots(function(block) diff(block@p)))), dim(values)
  )
}

to_numeric_matrix <- function(values) {
  if (isS4(values) && length(dim(values)) == 2 || is.data.frame(values)) values <- as.matrix(values)
  if (!is.matrix(values) || !is.numeric(values)) {
    signal_error("usage", paste0(
      "an expression table is a numeric matrix, a data frame, a sparse matrix, a SummarizedExperiment, a Seurat ",
      "object or a path, not this ", if (is.matrix(values)) paste(typeof(values), "matrix") else class(values)[1]
    ))
  }
  if (inherits(values, "integer64")) values <- structure(to_double(values), dim = dim(values))
  values
}

describe_matrix <- function(values, rows = rownames(values), columns = colnames(values)) {
  record <- list(rows = rows, columns = columns)
  if (methods::is(values, "DelayedMatrix")) {
    return(c(record, list(sparse = describe_delayed(values))))
  }
  if (methods::is(values, "sparseMatrix")) {
    values <- to_compressed_columns(values)
    return(c(record, list(sparse = describe_sparse(values@x, values@i, values@p, dim(values)))))
  }
  c(record, list(dense = to_numeric_matrix(values)))
}

# `assays` are in order of preference. An assay that cannot be converted keeps its error,
# which is reported only if that assay is selected.
describe_assays <- function(assays, describe_assay) {
  layers <- lapply(assays, function(assay) {
    tryCatch(describe_assay(assay), error = function(error) list(error = conditionMessage(error)))
  })
  main <- Position(function(layer) is.null(layer$error), layers)
  if (!is.na(main)) layers[[main]]$is_main <- TRUE
  layers
}

describe_experiment <- function(experiment) {
  assays <- as.list(SummarizedExperiment::assays(experiment, withDimnames = FALSE))
  if (is.null(names(assays))) names(assays) <- seq_along(assays)
  genes <- describe_frame(SummarizedExperiment::rowData(experiment))
  layers <- describe_assays(assays, function(assay) {
    c(describe_matrix(assay, rownames(experiment), colnames(experiment)), list(genes = genes))
  })
  maps <- if (methods::is(experiment, "SingleCellExperiment")) as.list(experiment@int_colData$reducedDims)
  list(
    layers = layers, genes_in = "rows", sheet = describe_frame(SummarizedExperiment::colData(experiment)),
    maps = Filter(function(coordinates) is.matrix(coordinates) && is.numeric(coordinates), maps)
  )
}

describe_table <- function(table) {
  if (is_path(table)) {
    return(list(path = path.expand(table)))
  }
  record <- if (is.data.frame(table)) {
    list(layers = list(describe_expression_frame(table)))
  } else if (methods::is(table, "SummarizedExperiment")) {
    describe_experiment(table)
  } else if (methods::is(table, "Seurat")) {
    describe_seurat(table)
  } else {
    list(layers = list(describe_matrix(table)))
  }
  c(record, first_number = 1)
}

describe_tables <- function(tables) {
  is_collection <- is.list(tables) && !is.object(tables) || is.character(tables) && is.null(dim(tables))
  # WGCNA's multiExpr wraps each table in a list.
  unwrap_table <- function(table) if (is.list(table) && identical(names(table), "data")) table$data else table
  list(tables = lapply(lapply(if (is_collection) tables else list(tables), unwrap_table), describe_table))
}

describe_sets <- function(name, sets) {
  if (!is.list(sets) || is.null(names(sets))) {
    signal_error("usage", sprintf("`%s` must be a named list, a data frame or a path", name))
  }
  genes <- as.character(unlist(lapply(sets, as.character), use.names = FALSE))
  describe_frame(list(set = rep(names(sets), lengths(sets)), gene = genes))
}

# Converts the value of the argument `name`, which stands for an input file.
describe_input <- function(name, kind, value) {
  if (inherits(value, "gclust_modules")) value <- value$genes
  if (is.matrix(value)) value <- as.data.frame(value)
  if (is.data.frame(value) || methods::is(value, "DataFrame")) {
    describe_frame(value, get_row_names(value))
  } else if (kind == "gene_sets") {
    describe_sets(name, value)
  } else if (is.atomic(value)) {
    heading <- switch(kind, modules = "module", gene_names = "symbol", sample_sheet = "trait", "gene")
    describe_frame(structure(list(value), names = heading), if (heading != "gene") names(value))
  } else {
    signal_error("usage", sprintf("`%s` cannot be this %s; give a data frame or a path", name, class(value)[1]))
  }
}

convert_input <- function(name, kind, value) {
  # In a gene list, a single string may be a gene.
  is_file <- is_path(value) && (kind != "gene_list" || file.exists(value))
  if (is_file) path.expand(value) else describe_input(name, kind, value)
}

# `kind` is the option's DataKind in the command's schema.
convert_argument <- function(name, kind, value) {
  if (is.null(value) || isTRUE(value) || isFALSE(value)) {
    value
  } else if (kind == "expression") {
    describe_tables(value)
  } else if (!kind %in% c("value", "table", "document")) {
    convert_input(name, kind, value)
  } else if (kind != "value" && is.character(value)) {
    path.expand(value)
  } else if (is.factor(value)) {
    as.character(value)
  } else {
    value
  }
}
