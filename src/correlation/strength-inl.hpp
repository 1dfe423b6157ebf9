// Highway compiles this once for each target, so it toggles its guard.
#if defined(GCLUST_STRENGTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GCLUST_STRENGTH_INL
#undef GCLUST_STRENGTH_INL
#else
#define GCLUST_STRENGTH_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// |r|, or r if signed. NaN stays NaN.
template <class D>
HWY_INLINE hn::Vec<D> load_strength(D d, const float* r, bool is_signed) {
    return hn::AndNot(hn::Set(d, is_signed ? 0.0F : -0.0F), hn::Load(d, r));
}

template <class V>
HWY_INLINE V zero_if_nan(V values) {
    return hn::IfThenElseZero(hn::Eq(values, values), values);
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
