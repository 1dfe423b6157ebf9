// Greedy colouring that gives adjacent clusters different colours.

import { report } from "./data.js";

/** The side of a square of the grid, in distances between neighbouring genes. */
const squareSide = 3;
/** Clusters count as adjacent up to this many squares apart. */
const maxNeighbourDistance = 3;

/**
 * A cluster keeps its colour unless a larger adjacent cluster has it, so that colours are stable as Tcurv changes.
 * Otherwise it gets the colour whose nearest use is farthest away.
 * @param {Group[]} clusterList largest first
 */
export function colourClusters(clusterList) {
  const { x, y, width, height } = report.graph;
  const palette = report.colours.categories;
  const across = Math.ceil(width / squareSide) + 2 * maxNeighbourDistance + 1;
  const down = Math.ceil(height / squareSide) + 2 * maxNeighbourDistance + 1;
  const toGridIndex = (/** @type {number} */ position) => Math.floor(position / squareSide) + maxNeighbourDistance;
  // A bit for each colour that a square holds.
  const occupied = new Uint32Array(across * down);
  for (const cluster of clusterList) {
    const squares = new Set(cluster.genes.map((gene) => toGridIndex(y[gene]) * across + toGridIndex(x[gene])));
    const occupiedAtDistance = new Uint32Array(maxNeighbourDistance + 1);
    for (const square of squares) {
      for (let i = -maxNeighbourDistance; i <= maxNeighbourDistance; ++i) {
        for (let j = -maxNeighbourDistance; j <= maxNeighbourDistance; ++j)
          occupiedAtDistance[Math.max(Math.abs(i), Math.abs(j))] |= occupied[square + i * across + j];
      }
    }
    const getDistanceTo = (/** @type {number} */ colour) => {
      const distance = occupiedAtDistance.findIndex((colours) => (colours & (1 << colour)) !== 0);
      return distance < 0 ? Infinity : distance;
    };
    const preferred = cluster.colour ? Math.max(0, palette.indexOf(cluster.colour)) : cluster.genes[0];
    const best = palette
      .map((_, step) => (preferred + step) % palette.length)
      .reduce((chosen, colour) => (getDistanceTo(colour) > getDistanceTo(chosen) ? colour : chosen));
    cluster.colour = cluster.rim = palette[best];
    for (const square of squares) occupied[square] |= 1 << best;
  }
}
