#include "io/write_gmt.hpp"

#include <unordered_set>

#include "core/ids.hpp"
#include "io/delimited/field_text.hpp"

namespace gclust {

void write_gmt(Output& output, const std::vector<GeneSet>& sets) {
    for (const GeneSet& set : sets) {
        std::string line;
        io::append_field(line, set.name);
        io::append_field(line += '\t', set.description);
        std::unordered_set<std::string_view> written;
        for (std::string_view member : set.members) {
            const std::string_view id = get_original_id(member);
            if (written.insert(id).second) io::append_field(line += '\t', id);
        }
        output.write(line += '\n');
    }
}

}  // namespace gclust
