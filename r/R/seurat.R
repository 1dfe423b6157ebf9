# Reads Seurat objects of versions 4 and 5. Each assay is one layer.

# Calls a function that only SeuratObject 5 exports, which R CMD check would miss beside version 4.
call_seurat5 <- function(name, ...) getExportedValue("SeuratObject", name)(...)

has_counts <- function(assay) {
  if (!methods::is(assay, "StdAssay")) return(nrow(assay@counts) > 0)
  any(startsWith(call_seurat5("Layers", assay), "counts"))
}

# Returns the assays in order of preference: the default assay first, unless it has no raw counts and another has.
rank_seurat_assays <- function(object) {
  has_raw_counts <- vapply(object@assays, function(assay) has_counts(assay) && class(assay)[1] != "SCTAssay", NA)
  object@assays[order(!has_raw_counts, names(object@assays) != SeuratObject::DefaultAssay(object))]
}

# Returns the assay's counts, or else its normalised data.
get_assay_values <- function(assay) {
  layer <- if (has_counts(assay)) "counts" else "data"
  if (!methods::is(assay, "StdAssay")) {
    return(methods::slot(assay, layer))
  }
  # `merge` and `split` leave one layer for each sample.
  if (!layer %in% call_seurat5("Layers", assay)) {
    assay <- call_seurat5("JoinLayers", assay, layers = layer, new = layer)
  }
  values <- call_seurat5("LayerData", assay, layer)
  # BPCells keeps its matrices on disk.
  if (methods::is(values, "IterableMatrix")) methods::as(values, "dgCMatrix") else values
}

# Returns the first two columns of `coordinates` for `cells`, with NA for a cell that has none.
align_coordinates <- function(coordinates, cells) {
  coordinates[match(cells, rownames(coordinates)), seq_len(min(2, ncol(coordinates))), drop = FALSE]
}

get_tissue_coordinates <- function(image) {
  table <- SeuratObject::GetTissueCoordinates(image)
  structure(as.matrix(table[1:2]), dimnames = list(if (is.null(table$cell)) rownames(table) else table$cell, NULL))
}

describe_seurat <- function(object) {
  cells <- rownames(object@meta.data)
  layers <- describe_assays(rank_seurat_assays(object), function(assay) {
    values <- get_assay_values(assay)
    if (ncol(values) != length(cells)) stop(sprintf("it has %d of the object's %d cells", ncol(values), length(cells)))
    describe_matrix(if (identical(colnames(values), cells)) values else values[, cells, drop = FALSE])
  })
  maps <- lapply(object@reductions, SeuratObject::Embeddings)
  # The class of an image may belong to a package that is not installed.
  tissue <- tryCatch(do.call(rbind, lapply(object@images, get_tissue_coordinates)), error = function(error) NULL)
  if (!is.null(tissue)) maps$spatial <- tissue
  list(
    layers = layers, genes_in = "rows", sheet = describe_frame(object@meta.data),
    maps = lapply(maps, align_coordinates, cells)
  )
}
