#include "core/random.hpp"

#include <boost/random/normal_distribution.hpp>

#include "core/random_bits.hpp"

namespace gclust {

double Random::draw_normal() {
    RandomBits bits{*this};
    return boost::random::normal_distribution<double>()(bits);
}

}  // namespace gclust
