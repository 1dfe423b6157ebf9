#include "io/registry/format_table.hpp"

#include "io/matrix_market/matrix_market.hpp"
#include "io/sparse/hdf5_formats.hpp"

namespace gclust::io {

std::span<const FileFormat> get_file_formats() {
    using namespace std::string_view_literals;
    constexpr std::string_view hdf5_magic = "\x89HDF\r\n";
    constexpr std::string_view save_as_table = "save it as xlsx or CSV";
    static const std::vector<FileFormat> formats{
        // Text.
        {"tsv", "TSV", {".tsv", ".tab"}},
        {"csv", "CSV", {".csv"}},
        {"gct", "GCT", {".gct"}},
        {"adat", "ADAT", {".adat"}},
        {"gmt", "GMT", {".gmt"}},
        {"gmx", "GMX", {".gmx"}},
        {"gaf", "GAF", {".gaf"}},
        {"json", "JSON", {".json"}},
        {"newick", "Newick", {".nwk", ".newick"}},
        {"markdown", "Markdown", {".md"}},

        // Compression. An archive precedes the formats that it may store verbatim.
        {.key = "gzip",
         .description = "gzip",
         .extensions = {".gz", ".bgz"},
         .signatures = {{"\x1f\x8b"}},
         .compression = Compression::gzip},
        {.key = "bzip2",
         .description = "bzip2",
         .extensions = {".bz2"},
         .signatures = {{"1AY&SY", 4}},
         .compression = Compression::libarchive},
        {.key = "xz",
         .description = "xz",
         .extensions = {".xz"},
         .signatures = {{"\3757zXZ"}},
         .compression = Compression::libarchive},
        {.key = "zstd",
         .description = "Zstandard",
         .extensions = {".zst"},
         .signatures = {{"\x28\xb5\x2f\xfd"}, {"\x2a\x4d\x18", 1}},  // pzstd starts with a skippable frame
         .compression = Compression::libarchive},
        {.key = "zip",
         .description = "a zip archive",
         .extensions = {".zip"},
         .signatures = {{"PK\3\4"}},
         .compression = Compression::libarchive},
        {.key = "tar",
         .description = "a tar archive",
         .extensions = {".tar", ".tgz"},
         .signatures = {{"ustar\0"sv, 257}, {"ustar  \0"sv, 257}},
         .compression = Compression::libarchive},
        {"xlsx", "an Excel workbook", {".xlsx", ".xlsm", ".xlsb"}},

        // Matrices.
        {.key = "hdf5",
         .description = "an HDF5 file",
         .extensions = {".h5", ".hdf5", ".hdf", ".h5mu", ".h5seurat", ".loom"},
         // A user block, as MuData writes one, moves the signature to a power of two.
         .signatures = {{hdf5_magic}, {hdf5_magic, 512}, {hdf5_magic, 1024}, {hdf5_magic, 2048}, {hdf5_magic, 4096}},
         .read_from_path = read_hdf5,
         .advice = "it is read only as an expression table, unpacked and not through a pipe"},
        {.key = "h5ad", .description = "AnnData", .extensions = {".h5ad"}, .read_from_path = read_hdf5},
        {.key = "mtx",
         .description = "Matrix Market",
         .extensions = {".mtx"},
         .signatures = {{"%%matrixmarket", 0, true}},
         .read_from_bytes = read_matrix_market},

        // Written, but not read.
        {.key = "html",
         .description = "an HTML page",
         .extensions = {".html", ".htm"},
         .signatures = {{"<!doctype html", 0, true}, {"<html", 0, true}},
         .advice = "check the address of the table and download it again"},
        {"graphml", "GraphML", {".graphml", ".xml"}},
        {"svg", "an SVG image", {".svg"}},
        {.key = "png",
         .description = "a PNG image",
         .extensions = {".png"},
         .signatures = {{"\x89PNG"}},
         .advice = "name a table"},
        {.key = "pdf",
         .description = "a PDF",
         .extensions = {".pdf"},
         .signatures = {{"%pdf-", 0, true}},
         .advice = "name a table"},

        // Neither read nor written.
        {.key = "xml", .description = "XML", .signatures = {{"<?xml", 0, true}}, .advice = save_as_table},
        {"image", "a JPEG, TIFF or EPS image", {".jpg", ".jpeg", ".tif", ".tiff", ".eps"}},
        {.key = "xls",
         .description = "an old or password-protected Excel workbook",
         .extensions = {".xls"},
         .signatures = {{"\xd0\xcf\x11\xe0"}},
         .advice = save_as_table},
        {.key = "ods",
         .description = "an OpenDocument file",
         .extensions = {".ods"},
         .member_names = {"content.xml"},
         .advice = save_as_table},
        {.key = "parquet",
         .description = "a Parquet file",
         .extensions = {".parquet"},
         .signatures = {{"PAR1\x15"}},
         .advice = "export the table as CSV"},
        {.key = "rds",
         .description = "R data",
         .extensions = {".rds", ".rda", ".rdata"},
         .signatures = {{"X\n\0\0"sv}, {"RDX2\n"}, {"RDX3\n"}},
         .advice = "write the table with write.csv"},
        {.key = "zarr",
         .description = "a Zarr store",
         .extensions = {".zarr"},
         .member_names = {"zarr.json", ".zgroup"},
         .advice = "convert it in Python with anndata.read_zarr('cells.zarr').write_h5ad('cells.h5ad')"},
    };
    return formats;
}

}  // namespace gclust::io
