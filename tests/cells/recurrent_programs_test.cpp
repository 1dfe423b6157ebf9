#include <gmock/gmock.h>

#include <algorithm>

#include "analysis/cell_profiles.hpp"
#include "cells/drawn_cells.hpp"
#include "gclust/analysis/modules.hpp"

namespace gclust::test {
namespace {

/// All patients have the program of genes 0 to 19, two have that of 20 to 39, and one has that of 40 to 59. Each has
/// its own mean for every other gene. In the last, the genes that it does not use are silent.
std::vector<Cohort> draw_patients() {
    std::vector<Cohort> patients;
    for (std::size_t programs : {3, 2, 1}) {
        Table counts = draw_cells({.cells = 400, .programs = programs, .seed = programs}).counts;
        for (std::size_t gene = 20; programs == 1 && gene < 60; ++gene)
            std::ranges::fill(counts.values.get_row(gene), 0);
        patients.push_back({fmt::format("p{}", programs), counts});
    }
    return patients;
}

TEST(RecurrentPrograms, AreThoseOfEnoughPatients) {
    const auto in_two = analysis::consensus(draw_patients(), {}, 2);
    const std::vector<Index>& module_of = in_two.modules.partition.module;
    ASSERT_EQ(in_two.modules.partition.module_count(), 2);
    EXPECT_GE(std::count(module_of.begin() + 20, module_of.begin() + 40, module_of[20]), 18);
    EXPECT_EQ(std::count(module_of.begin() + 40, module_of.begin() + 60, 0), 20);
    const auto& [name, lists] = *std::ranges::find(in_two.modules.columns, "found_in", &Column::name);
    EXPECT_EQ(std::get<std::vector<std::string>>(lists)[0], "p1,p2,p3");
    EXPECT_EQ(std::get<std::vector<std::string>>(lists)[20], "p2,p3");
    EXPECT_EQ(analysis::consensus(draw_patients()).modules.partition.module_count(), 1);
}

TEST(RecurrentPrograms, AreTheSameFromProfilesAndWithoutATinyPatient) {
    std::vector<Cohort> profiles = draw_patients();
    profiles.push_back({"a", draw_cells({.cells = 10}).counts});
    for (Cohort& patient : profiles) patient.table = analysis::compute_cell_profiles(patient.table, {}, {});
    EXPECT_THAT(analysis::consensus(profiles, {}, 2).found.membership,
                testing::Pointwise(testing::NanSensitiveDoubleNear(0),
                                   analysis::consensus(draw_patients(), {}, 2).found.membership));
}

}  // namespace
}  // namespace gclust::test
