#include "io/sparse/cell_sorter.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <filesystem>

#include "io/data_error.hpp"
#include "io/limits.hpp"

namespace gclust::io {
namespace {

// Consecutive cells share a bin. An entry is a 4-byte key (gene and cell offset in the bin) and one byte that is either
// the count or a tag for a following float or double.
constexpr unsigned cell_bits = 8;
constexpr std::size_t bin_cells = std::size_t{1} << cell_bits;
static_assert(max_rows < std::size_t{1} << (32 - cell_bits));
constexpr std::uint8_t float_tag = 254, double_tag = 255;
constexpr std::size_t max_entry_bytes = 4 + 1 + sizeof(double);

/// Large enough for efficient disk reads, and small enough to keep one open page per bin for a million cells.
constexpr std::size_t page_bytes = 16384;

std::atomic<std::size_t> bytes_in_memory = 0;

template <class Value>
void write_value(char*& cursor, Value value) {
    std::memcpy(cursor, &value, sizeof value);
    cursor += sizeof value;
}

template <class Value>
Value read_value(const char*& cursor) {
    Value value;
    std::memcpy(&value, cursor, sizeof value);
    cursor += sizeof value;
    return value;
}

/// An unlinked file, which the kernel frees on any process exit.
class TemporaryFile {
public:
    TemporaryFile() = default;
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() {
        if (descriptor_ >= 0) close(descriptor_);
    }

    /// Returns the file offset of `bytes`.
    off_t append(std::span<const char> bytes) {
        if (descriptor_ < 0) {
            std::error_code error_code;
            std::string name = std::filesystem::temp_directory_path(error_code) / "gclust-XXXXXX";
            if (error_code) throw_io_error(error_code.value());
            if ((descriptor_ = mkstemp(name.data())) < 0) throw_io_error(errno);
            unlink(name.c_str());
        }
        const ssize_t written = pwrite(descriptor_, bytes.data(), bytes.size(), size_);
        if (written != std::ssize(bytes)) throw_io_error(written < 0 ? errno : ENOSPC);
        return std::exchange(size_, size_ + written);
    }

    void read(off_t start, std::span<char> bytes) const {
        if (pread(descriptor_, bytes.data(), bytes.size(), start) != std::ssize(bytes)) throw_io_error(EIO);
    }

private:
    [[noreturn]] static void throw_io_error(int cause) {
        throw_data_error(
            "cannot sort the values by cell in a temporary file: {}; set TMPDIR to a folder with room for them",
            std::strerror(cause));
    }

    int descriptor_ = -1;
    off_t size_ = 0;
};

struct Page {
    std::vector<char> bytes = {};  // empty once spilled to the file
    std::size_t used = 0;
    off_t start = 0;
};

struct Bin {
    Page open;
    std::vector<Page> closed;
};

}  // namespace

class CellSorter::Store {
public:
    Store(std::size_t genes, std::size_t cells, std::size_t memory)
        : genes_(genes), memory_(memory), entries_(cells), bins_((cells + bin_cells - 1) / bin_cells) {}
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    ~Store() { bytes_in_memory -= resident_bytes_; }

    std::size_t get_gene_count() const { return genes_; }
    std::size_t get_cell_count() const { return entries_.size(); }

    void add_entry(Index gene, Index cell, double value) {
        Bin& bin = bins_[cell >> cell_bits];
        if (bin.open.used + max_entry_bytes > bin.open.bytes.size()) grow_page(bin);
        char* cursor = bin.open.bytes.data() + bin.open.used;
        write_value<std::uint32_t>(cursor, gene << cell_bits | cell % bin_cells);
        if (value > 0 && value < float_tag && value == static_cast<std::uint8_t>(value)) {
            write_value(cursor, static_cast<std::uint8_t>(value));
        } else if (value == static_cast<float>(value)) {
            write_value(cursor, float_tag);
            write_value(cursor, static_cast<float>(value));
        } else {
            write_value(cursor, double_tag);
            write_value(cursor, value);
        }
        bin.open.used = cursor - bin.open.bytes.data();
        ++entries_[cell];
    }

    void seal_pages() {
        for (Bin& bin : bins_) {
            bin.open.bytes.resize(bin.open.used);
            bin.open.bytes.shrink_to_fit();
            if (bin.open.used > 0) seal_page(bin);
        }
    }

    void read(std::size_t first, std::size_t count, SparseBlock& block, std::vector<double>* double_values) const {
        block.starts.assign(count + 1, 0);
        for (std::size_t i = 0; i < count; ++i) block.starts[i + 1] = block.starts[i] + entries_[first + i];
        block.rows.resize(block.starts.back());
        block.values.resize(block.starts.back());
        if (double_values != nullptr) double_values->resize(block.starts.back());
        std::vector<std::size_t> next = block.starts;
        std::vector<char> fetched(page_bytes);
        for (std::size_t bin = first / bin_cells; bin * bin_cells < first + count; ++bin) {
            for (const Page& page : bins_[bin].closed) {
                if (page.bytes.empty()) file_.read(page.start, {fetched.data(), page.used});
                const char* cursor = page.bytes.empty() ? fetched.data() : page.bytes.data();
                for (const char* const end = cursor + page.used; cursor < end;) {
                    const auto key = read_value<std::uint32_t>(cursor);
                    const auto tag = read_value<std::uint8_t>(cursor);
                    const double value = tag < float_tag    ? tag
                                         : tag == float_tag ? read_value<float>(cursor)
                                                            : read_value<double>(cursor);
                    const std::size_t cell = bin * bin_cells + key % bin_cells - first;
                    if (cell >= count) continue;
                    const std::size_t index = next[cell]++;
                    block.rows[index] = key >> cell_bits;
                    block.values[index] = static_cast<float>(value);
                    if (double_values != nullptr) (*double_values)[index] = value;
                }
            }
        }
    }

private:
    /// A bin's first page grows from a small size, since most barcodes of an unfiltered matrix have very few entries.
    void grow_page(Bin& bin) {
        if (bin.open.bytes.size() == page_bytes) seal_page(bin);
        bin.open.bytes.resize(bin.closed.empty() ? std::max(page_bytes / 64, 2 * bin.open.bytes.size()) : page_bytes);
    }

    void seal_page(Bin& bin) {
        if (const std::size_t size = bin.open.bytes.size(); bytes_in_memory + size <= memory_) {
            bytes_in_memory += size;
            resident_bytes_ += size;
            bin.closed.push_back(std::exchange(bin.open, {}));
        } else {
            bin.closed.push_back({{}, bin.open.used, file_.append({bin.open.bytes.data(), bin.open.used})});
            bin.open = {};
        }
    }

    std::size_t genes_;
    std::size_t memory_;
    std::size_t resident_bytes_ = 0;
    std::vector<std::size_t> entries_;  // of each cell
    std::vector<Bin> bins_;
    TemporaryFile file_;
};

CellSorter::CellSorter(std::size_t genes, std::size_t cells, std::size_t memory) {
    check_table_dimensions(static_cast<double>(genes), static_cast<double>(cells));
    store_ = std::make_shared<Store>(genes, cells, memory);
}

void CellSorter::add_entry(Index gene, Index cell, double value) {
    if (value != 0) store_->add_entry(gene, cell, value);
}

SparseMatrix CellSorter::build_matrix() {
    store_->seal_pages();
    return {
        store_->get_gene_count(), store_->get_cell_count(),
        [store = store_](std::size_t first, std::size_t count, SparseBlock& block, std::vector<double>* double_values) {
            store->read(first, count, block, double_values);
            canonicalize_block(block, double_values, store->get_gene_count(), first);
        }};
}

}  // namespace gclust::io
