// Where to label a group of points.

/** More points do not change the densest position visibly, and the cost is quadratic. */
const maxSampleSize = 200;
/** The bandwidth of the density estimate in pixels: about half a label. */
const bandwidth = 20;

/**
 * Returns a sample of `points` by decreasing density. Unlike a median, these lie on a ring or on split clusters.
 * @param {Pair[]} points in pixels
 */
export function rankLabelPositions(points) {
  const stride = Math.ceil(points.length / maxSampleSize);
  const sample = points.filter((_, i) => i % stride === 0);
  /** @param {Pair} point */
  const getDensity = ([x, y]) =>
    sample.reduce((sum, other) => sum + Math.exp(-((Math.hypot(other[0] - x, other[1] - y) / bandwidth) ** 2) / 2), 0);
  return sample
    .map((point) => ({ point, density: getDensity(point) }))
    .sort((a, b) => b.density - a.density)
    .map(({ point }) => point);
}
