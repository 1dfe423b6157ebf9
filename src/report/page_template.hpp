#pragma once

#include <string_view>

namespace gclust::page {

/// The page that web/build.js bundles, with `{{data}}` where the data go. The build defines it.
std::string_view get_page_template();

}  // namespace gclust::page
