#pragma once

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>

namespace gclust {

/// Tab-free fields stored in one string. A gene-set file has millions of fields, and one allocation per field would
/// dominate its parse time.
class FieldList {
public:
    using value_type = std::string_view;

    class Iterator {
    public:
        using value_type = std::string_view;
        using difference_type = std::ptrdiff_t;

        explicit Iterator(std::string_view rest = {}) : rest_(rest), length_(std::min(rest.size(), rest.find('\t'))) {}

        std::string_view operator*() const { return rest_.substr(0, length_); }
        Iterator& operator++() { return *this = Iterator(rest_.substr(length_ + 1)); }
        Iterator operator++(int) { return std::exchange(*this, Iterator(rest_.substr(length_ + 1))); }
        bool operator==(const Iterator& other) const { return rest_.size() == other.rest_.size(); }

    private:
        std::string_view rest_;
        std::size_t length_;
    };
    using const_iterator = Iterator;

    FieldList(std::initializer_list<std::string_view> fields = {}) {
        for (std::string_view field : fields) append(field);
    }

    Iterator begin() const { return Iterator(text_); }
    Iterator end() const { return Iterator(); }
    bool has_field(std::size_t position) const { return find_field_offset(position) < text_.size(); }
    /// Empty if `position` is out of range. Linear in `position`.
    std::string_view operator[](std::size_t position) const {
        return *Iterator(std::string_view(text_).substr(find_field_offset(position)));
    }

    /// Appends one field, or several tab-separated fields.
    void append(std::string_view fields) {
        if (text_.empty()) text_.reserve(fields.size() + 1);
        text_.append(fields) += '\t';
    }
    /// Appends the fields of `other` from index `first` on.
    void append(const FieldList& other, std::size_t first) {
        text_.append(other.text_, other.find_field_offset(first));
    }

private:
    std::size_t find_field_offset(std::size_t position) const {
        std::size_t start = 0;
        for (; position > 0 && start < text_.size(); --position) start = text_.find('\t', start) + 1;
        return start;
    }

    std::string text_;  // each field is terminated by a tab
};

}  // namespace gclust
