// Scroll positions that stay valid when the content above them changes height.

/** The elements that a position can be relative to, in document order. */
const anchorSelector = "header, section, article, #modules, #genes, #sets, #traits";

/** @returns {ScrollPosition} */
export function getScrollPosition() {
  const anchors = [...document.querySelectorAll(anchorSelector)].filter((element) => element.clientHeight > 0);
  const anchor = anchors.findLast((element) => element.getBoundingClientRect().top <= innerHeight / 3) ?? anchors[0];
  return { id: anchor.id, offset: -anchor.getBoundingClientRect().top };
}

/**
 * Returns false if the position's element is not displayed.
 * @param {ScrollPosition} position
 */
export function restoreScrollPosition({ id, offset }) {
  const anchor = document.getElementById(id);
  if (!anchor?.clientHeight) return false;
  const { top, height } = anchor.getBoundingClientRect();
  scrollBy(0, top + Math.min(offset, height));
  return true;
}
