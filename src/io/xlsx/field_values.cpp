#include "io/xlsx/field_values.hpp"

#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <map>
#include <optional>

#include "core/fields.hpp"
#include "io/data_error.hpp"

namespace gclust::io {
namespace {

using Format = FieldValues::Format;

/// The formats that ECMA-376 (part 1, 18.8.30) builds in, with the East Asian and Thai ones.
struct BuiltIn {
    unsigned first;
    unsigned last;
    Format format;
};
constexpr auto built_in = std::to_array<BuiltIn>({{14, 17, Format::date},
                                                  {18, 21, Format::time},
                                                  {22, 22, Format::date},
                                                  {27, 31, Format::date},
                                                  {32, 35, Format::time},
                                                  {36, 36, Format::date},
                                                  {45, 47, Format::time},
                                                  {50, 58, Format::date},
                                                  {71, 74, Format::date},
                                                  {75, 76, Format::time},
                                                  {77, 77, Format::date},
                                                  {78, 80, Format::time},
                                                  {81, 81, Format::date}});

/// The serial number of the first day after 9999, where a workbook's calendar ends.
constexpr double end_of_calendar = 2'958'466;
constexpr long seconds_a_day = 86'400;

/// Judges a format's code by its letters, without its literal text, colours and conditions.
Format classify_format_code(std::string_view code) {
    std::string letters;
    for (std::size_t at = 0; at < code.size() && code[at] != ';'; ++at) {
        if (code[at] == '"' || code[at] == '[') {
            const std::size_t end = std::min(code.size(), code.find(code[at] == '"' ? '"' : ']', at + 1));
            const std::string inside = to_lower_case(code.substr(at + 1, end - at - 1));
            if (code[at] == '[' && !inside.empty() && inside.find_first_not_of("hms") == std::string::npos)
                letters += 'h';
            at = end;
        } else if (code[at] == '\\' || code[at] == '_' || code[at] == '*') {
            ++at;
        } else {
            letters += code[at];
        }
    }
    letters = to_lower_case(letters);
    const auto has_any_letter = [&](std::string_view any) { return letters.find_first_of(any) != std::string::npos; };
    if (has_any_letter("#?") || letters.starts_with('0') || letters.find("general") != std::string::npos)
        return Format::number;
    if (has_any_letter("yd")) return Format::date;
    return has_any_letter("hs") ? Format::time : has_any_letter("m") ? Format::date : Format::number;
}

std::vector<Format> read_formats(const Part& styles) {
    std::map<unsigned, Format> formats;
    for (const auto& [first, last, format] : built_in) {
        for (unsigned id = first; id <= last; ++id) formats[id] = format;
    }
    for (const pugi::xml_node own : find_child_element(styles.get_root(), "numFmts"))
        formats[own.attribute("numFmtId").as_uint()] = classify_format_code(own.attribute("formatCode").value());
    std::vector<Format> of_style;
    for (const pugi::xml_node style : find_child_element(styles.get_root(), "cellXfs"))
        of_style.push_back(formats[style.attribute("numFmtId").as_uint()]);
    return of_style;
}

std::string format_time(long seconds) {
    return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string format_date(long seconds, bool counts_from_1904) {
    using namespace std::chrono;
    const long serial = seconds / seconds_a_day;
    // Excel counts a 29 February 1900, which never was.
    const sys_days start =
        counts_from_1904 ? sys_days(1904y / January / 1) : sys_days(1899y / December / (serial < 60 ? 31 : 30));
    const year_month_day date(start + days(serial));
    const std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                                         static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    return seconds % seconds_a_day == 0 ? text : text + ' ' + format_time(seconds % seconds_a_day);
}

std::optional<char16_t> parse_escape(std::string_view text) {
    std::uint16_t unit = 0;
    if (text.size() < 7 || !text.starts_with("_x") || text[6] != '_') return {};
    if (std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6) return {};
    return unit == 0 ? u' ' : unit;
}

/// The text of a string, which comes in runs where its formatting changes.
std::string read_rich_text(pugi::xml_node string) {
    std::string text = unescape_text(find_child_element(string, "t").text().get());
    for (const pugi::xml_node run : string) {
        if (is_named(run, "r")) text += unescape_text(find_child_element(run, "t").text().get());
    }
    return text;
}

std::string find_part_by_type(const Relationships& parts, std::string_view type) {
    const std::string name = parts.find_by_type(type);
    return name.empty() ? fmt::format("xl/{}.xml", type) : name;
}

}  // namespace

std::string unescape_text(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        const std::size_t length = std::min(text.size(), text.find("_x", 1));
        if (!parse_escape(text)) {
            plain += text.substr(0, length);
            text.remove_prefix(length);
            continue;
        }
        // A character beyond U+FFFF takes two escapes.
        icu::UnicodeString units;
        for (; const auto unit = parse_escape(text); text.remove_prefix(7)) units += *unit;
        units.toUTF8String(plain);
        if (plain.ends_with('\r') && text.starts_with('\n')) plain.pop_back();
    }
    return plain;
}

FieldValues::FieldValues(const Package& package, const Part& workbook, const Relationships& parts)
    : format_of_style_(read_formats(Part(package, find_part_by_type(parts, "styles")))),
      counts_from_1904_(find_child_element(workbook.get_root(), "workbookPr").attribute("date1904").as_bool()) {
    const Part strings(package, find_part_by_type(parts, "sharedStrings"));
    for (const pugi::xml_node string : strings.get_root()) shared_strings_.push_back(read_rich_text(string));
}

std::string FieldValues::get_text(pugi::xml_node field) const {
    const std::string_view type = field.attribute("t").value();
    const pugi::xml_text value = find_child_element(field, "v").text();
    if (type == "inlineStr") return read_rich_text(find_child_element(field, "is"));
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    if (type == "str") return unescape_text(value.get());
    if (type == "s") {
        if (value.as_uint() >= shared_strings_.size())
            throw_data_error("the workbook is damaged at its strings; save it again");
        return shared_strings_[value.as_uint()];
    }
    if (value.empty() && !find_child_element(field, "f").empty())
        throw_data_error("cell {} has a formula but no value; open the workbook and save it again",
                         field.attribute("r").value());
    std::string text = value.get();
    if (type == "d") {
        text.resize(std::min({text.size(), text.find("T00:00:00"), text.find_first_of(".Z")}));
        std::ranges::replace(text, 'T', ' ');
        return text;
    }
    const std::size_t style = field.attribute("s").as_uint();
    if (style >= format_of_style_.size() || format_of_style_[style] == Format::number) return text;
    const double serial = parse_number(text).value_or(-1);
    if (serial < 0 || serial >= end_of_calendar) return text;
    const long seconds = std::lround(serial * seconds_a_day);
    return format_of_style_[style] == Format::time ? format_time(seconds) : format_date(seconds, counts_from_1904_);
}

}  // namespace gclust::io
