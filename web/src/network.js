// The network's zoom, hover and selection.

import { extent } from "d3-array";
import { select } from "d3-selection";
import { zoom as createZoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { attachTooltip, findNearest } from "./canvas.js";
import { runClustering } from "./clustering.js";
import { getGeneLabel, getGroupTitle, getKeyword, report } from "./data.js";
import { getElement, makeElement, makeLinkButton, makeSwatch, preserveScrollAnchor, setClickHandler } from "./dom.js";
import { drawGraph, getGenePosition, minGeneLabelScale } from "./draw_graph.js";
import { formatCount } from "./format.js";
import { savePicture } from "./save.js";
import { navigate, scrollToSelection, state, subscribe } from "./state.js";
import { enableSlider, goToClustering } from "./threshold_slider.js";

/** In pixels. */
const graphMargin = 24;
/** A narrower network is turned upright, where its genes can be drawn larger. */
const minLandscapeWidth = 560;
/** A selected group takes this fraction of the canvas, up to `maxGroupZoom`, so that its neighbours stay visible. */
const selectedGroupFraction = 0.45;
const maxGroupZoom = 3;

/**
 * The gene that shows nearest to a place, if one is close.
 * @param {Scene} scene
 * @param {number} x
 * @param {number} y
 */
function findGeneNear(scene, x, y) {
  return findNearest(x, y, scene.clustering.groupByGene.keys(), (gene) => getGenePosition(scene, gene));
}

/**
 * A plain wheel and one finger scroll the page. A pinch on a touchpad comes as a wheel with Ctrl.
 * @param {WheelEvent | TouchEvent | MouseEvent} event
 */
function isZoomGesture(event) {
  if ("touches" in event) return event.touches.length > 1;
  return event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} redraw
 * @returns {(view: View) => void} sets the zoom
 */
function enableZoom(canvas, redraw) {
  const surface = select(/** @type {Element} */ (canvas));
  const zoom = createZoom()
    .scaleExtent([0.5, 200])
    .touchable(true)
    .filter(isZoomGesture)
    .wheelDelta((event) => -Math.max(-0.5, Math.min(0.5, event.deltaY / 60)))
    .on("zoom", redraw);
  zoom(surface);
  canvas.style.touchAction = "pan-y"; // d3 would take every swipe
  setClickHandler("zoom-in", () => zoom.scaleBy(surface, 1.6));
  setClickHandler("zoom-out", () => zoom.scaleBy(surface, 1 / 1.6));
  setClickHandler("zoom-reset", () => zoom.transform(surface, zoomIdentity));
  return ({ x, y, k }) => zoom.transform(surface, zoomIdentity.translate(x, y).scale(k));
}

/**
 * Gives the scene its size, and returns the view that shows all of it.
 * @param {Scene} scene
 * @param {number} width
 * @returns {View}
 */
function fitScene(scene, width) {
  const { graph } = report;
  scene.isUpright = width < minLandscapeWidth && graph.width > graph.height;
  const [across, down] = scene.isUpright ? [graph.height, graph.width] : [graph.width, graph.height];
  // The slider and the key stay in view with it.
  const maxHeight = scene.isUpright ? 620 : Math.min(680, Math.max(380, innerHeight - 240));
  const margin = scene.isUpright ? graphMargin / 2 : graphMargin;
  const k = Math.min(30, (width - 2 * margin) / across, maxHeight / down);
  scene.width = width;
  scene.height = Math.round(Math.max(260, k * down + 2 * margin));
  return { x: (width - k * across) / 2, y: (scene.height - k * down) / 2, k };
}

/**
 * Returns the centre of the selection in the pixels of `scene`, and the zoom factor that shows it in its context.
 * @param {Scene} scene
 * @returns {View | undefined}
 */
function getZoomTarget(scene) {
  const { gene, group } = state;
  const maxFactor = (1.6 * minGeneLabelScale) / scene.view.k;
  if (gene !== null) {
    const [x, y] = getGenePosition(scene, gene);
    return state.clustering.groupByGene.has(gene) ? { x, y, k: maxFactor } : undefined;
  }
  if (!group) return undefined;
  const positions = group.genes.map((member) => getGenePosition(scene, member));
  const [[left = 0, right = 0], [top = 0, bottom = 0]] = [0, 1].map((axis) =>
    extent(positions, (position) => position[axis])
  );
  const side = Math.min(scene.width, scene.height);
  const k = Math.min(maxFactor, maxGroupZoom, (selectedGroupFraction * side) / Math.max(right - left, bottom - top));
  return { x: (left + right) / 2, y: (top + bottom) / 2, k };
}

/** @param {Group} group */
function getCaption(group) {
  return [`${getGroupTitle(group)}, ${formatCount(group.genes.length, "gene")}`, getKeyword(group)].filter(Boolean);
}

function describeSelection() {
  const { group, gene } = state;
  getElement("chosen").hidden = !group;
  if (!group) return;
  const words = [...(gene !== null && group.genes.includes(gene) ? [getGeneLabel(gene)] : []), ...getCaption(group)];
  getElement("chosen").replaceChildren(
    makeElement("span", {}, makeSwatch(group), words.join(" · ")),
    makeLinkButton("See its details ↑", scrollToSelection)
  );
}

export function showNetwork() {
  const { graph, sliderData } = report;
  if (graph.discs.length === 0) return;
  getElement("network").hidden = false;
  getElement("arrows").hidden = !report.sheet;
  getElement("network-help").textContent = sliderData
    ? `Genes are linked where their correlation reaches ${sliderData.tcor}. Tcurv is a sea level: lower it, and clusters ` +
      "rise as islands and merge. The counts and tables above follow it."
    : "Each disc is a module, and each dot a gene with its strongest links. Related modules lie together, and " +
      "lines join the closest. Select a module, or zoom in, for their r.";
  const canvas = /** @type {HTMLCanvasElement} */ (getElement("graph"));
  /** @type {Scene} */
  const scene = {
    clustering: runClustering,
    marked: state,
    width: 0,
    height: 0,
    isUpright: false,
    view: zoomIdentity,
  };

  let pending = 0;
  const redraw = () => {
    const [whole, zoom] = [fitScene(scene, canvas.clientWidth), zoomTransform(canvas)];
    canvas.style.aspectRatio = `${scene.width} / ${scene.height}`;
    scene.view = { x: zoom.x + zoom.k * whole.x, y: zoom.y + zoom.k * whole.y, k: zoom.k * whole.k };
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(() => drawGraph(canvas, scene, devicePixelRatio));
  };
  const setZoom = enableZoom(canvas, redraw);
  /** Zooms to the selected gene, or else to the selected group, or else out. */
  const zoomToSelection = () => {
    const whole = { ...scene, view: fitScene(scene, canvas.clientWidth) };
    const target = getZoomTarget(whole);
    if (!target) return setZoom(zoomIdentity);
    const k = Math.max(1, target.k);
    setZoom({ x: scene.width / 2 - k * target.x, y: scene.height / 2 - k * target.y, k });
  };

  attachTooltip(canvas, (x, y) => {
    const gene = findGeneNear(scene, x, y);
    const group = scene.clustering.groupByGene.get(gene);
    return group ? [getGeneLabel(gene), ...getCaption(group)].join("\n") : "";
  });
  // What is clicked on the canvas is in view already.
  let isCanvasClick = false;
  canvas.onclick = (event) => {
    const { clustering } = scene;
    const gene = findGeneNear(scene, event.offsetX, event.offsetY);
    if (gene < 0) return;
    preserveScrollAnchor(canvas, () => {
      isCanvasClick = true;
      if (clustering !== state.clustering) goToClustering(clustering);
      navigate({ group: clustering.groupByGene.get(gene), gene });
      isCanvasClick = false;
    });
  };
  subscribe(["clustering", "group", "gene"], () => {
    scene.clustering = state.clustering;
    describeSelection();
    redraw();
  });
  /** @type {Clustering | undefined} */
  let previousClustering;
  subscribe(["clustering", "group", "gene"], () => {
    const isSliderMove = previousClustering !== undefined && previousClustering !== state.clustering;
    if (!isCanvasClick && !isSliderMove) zoomToSelection();
    previousClustering = state.clustering;
  });
  setClickHandler("save-network", () =>
    savePicture("network", (exportCanvas, density) => drawGraph(exportCanvas, scene, density))
  );
  // The zoom is in pixels, so it does not outlast a change of width.
  addEventListener("resize", () => {
    if (canvas.clientWidth === scene.width) redraw();
    else zoomToSelection();
  });
  addEventListener("beforeprint", () => drawGraph(canvas, scene, 2));
  if (!sliderData) return;
  enableSlider(sliderData, (clustering) => {
    scene.clustering = clustering;
    redraw();
  });
}
