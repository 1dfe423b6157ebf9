#include "io/xlsx/workbook.hpp"

#include <algorithm>

#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/xlsx/sheet_text.hpp"

namespace gclust::io {
namespace {

/// A sheet of notes seldom has three rows of several cells.
bool contains_table(const Part& sheet) {
    std::size_t rows = 0;
    for (const pugi::xml_node row : find_child_element(sheet.get_root(), "sheetData")) {
        rows +=
            std::count_if(row.begin(), row.end(), [](pugi::xml_node cell) { return !cell.first_child().empty(); }) > 1;
        if (rows == 3) return true;
    }
    return false;
}

std::unique_ptr<Part> open_sheet(const Package& package, const Part& index, const Relationships& parts,
                                 const std::string& requested_name, std::vector<std::string>& notes) {
    std::vector<std::string> names;
    std::string chosen;
    std::unique_ptr<Part> sheet_part;
    for (const pugi::xml_node sheet : find_child_element(index.get_root(), "sheets")) {
        const std::string& name = names.emplace_back(unescape_text(sheet.attribute("name").value()));
        const bool visible = std::string_view(sheet.attribute("state").as_string("visible")) == "visible";
        if ((requested_name.empty() ? !visible : name != requested_name) || (sheet_part && contains_table(*sheet_part)))
            continue;
        const char* const id =
            sheet.find_attribute([](pugi::xml_attribute item) { return is_named(item, "id"); }).value();
        auto next = std::make_unique<Part>(package, parts.find_by_id(id));
        if (sheet_part && !contains_table(*next)) continue;
        sheet_part = std::move(next);
        chosen = name;
    }
    if (!sheet_part)
        throw_data_error("the workbook has no sheet '{}'; it has {}", requested_name, format_name_list(names));
    std::erase(names, chosen);
    if (!names.empty())
        notes.push_back(fmt::format("read the sheet '{}', and set aside {}", chosen, format_name_list(names)));
    return sheet_part;
}

}  // namespace

std::optional<Bytes> read_workbook(std::string_view packed, const std::vector<std::string>& files,
                                   const std::string& sheet, std::vector<std::string>& notes) {
    const Package package{packed, files};
    std::string name = Relationships(package, "").find_by_type("officeDocument");
    if (name.empty()) name = package.find("xl/workbook.xml");
    if (name.empty()) return {};
    if (name.ends_with(".bin")) throw_data_error("is a binary workbook; save it as xlsx or CSV");
    const Part index(package, name);
    if (!is_named(index.get_root(), "workbook"))
        throw_data_error("is an Office document, but no workbook; save the table as xlsx or CSV");
    const Relationships parts(package, name);
    const std::unique_ptr<Part> sheet_part = open_sheet(package, index, parts, sheet, notes);
    return convert_sheet_to_text(*sheet_part, FieldValues(package, index, parts));
}

}  // namespace gclust::io
