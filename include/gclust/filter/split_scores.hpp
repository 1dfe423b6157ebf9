#pragma once

#include <span>
#include <string>
#include <vector>

namespace gclust {

enum class Split { kmeans, pam };

/// The lowest score of the higher group in the exact 2-means or 2-medoids split. Equal scores stay together, so if all
/// are equal they form the higher group. NaN scores are passed over; the result is NaN if there are no others.
double split_scores(std::span<const double> scores, Split split = Split::kmeans);

/// Marks the `count` highest scores. A tie goes to the earlier name, and NaN is never marked.
std::vector<bool> select_top_scores(std::span<const double> scores, const std::vector<std::string>& names,
                                    std::size_t count);

}  // namespace gclust
