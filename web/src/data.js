// The report's data, and the names of what is in it.

/** @type {ReportData} */
export const report = JSON.parse(String(document.querySelectorAll("#data")[0].textContent));

/** @type {SetCatalogue} Filled before anything is shown. */
export const catalogue = { sets: [], firstCopy: {} };

/** @param {string} packed text as gzip, and then in base64 */
export function unpackText(packed) {
  const characters = atob(packed);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = characters.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}

/** @param {string} packed */
export async function unpackJson(packed) {
  return JSON.parse(await unpackText(packed));
}

/**
 * A column of the module table.
 * @param {string} name
 */
export function getGeneColumn(name) {
  const found = report.genes.columns.find((column) => column.name === name);
  return found?.values;
}

/**
 * What the page calls a gene. Saved files keep its id.
 * @param {number} gene
 */
export function getGeneLabel(gene) {
  return report.genes.symbols[gene] || report.genes.names[gene];
}

/**
 * Orders genes by the code units of their ids, as the commands order them by bytes.
 * @param {number} a
 * @param {number} b
 */
export function compareGeneNames(a, b) {
  const { names } = report.genes;
  return Number(names[a] > names[b]) - Number(names[a] < names[b]);
}

/**
 * "Alb (MMT00012345)".
 * @param {number} gene
 */
export function getGeneFullName(gene) {
  const id = report.genes.names[gene];
  return getGeneLabel(gene) === id ? id : `${getGeneLabel(gene)} (${id})`;
}

/** @param {Group} group */
export function getGroupTitle(group) {
  return group.level === undefined ? `Module ${group.name}` : `Cluster ${group.name} at Tcurv ${group.level}`;
}

/** @param {SetHit | {set: number}} hit */
export function getSetLabel({ set }) {
  const { name, description } = catalogue.sets[set];
  return description && !/^(https?:|na$)/i.test(description) ? description : name;
}

/**
 * Those of a set's genes that can be in a group.
 * @param {number} set
 */
export function getSetMembers(set) {
  const { steps } = catalogue.sets[set];
  let gene = 0;
  return new Set(steps === "" ? [] : steps.split(" ").map((step) => (gene += Number(step))));
}

/**
 * @param {Group} group
 * @param {SetHit} hit
 */
export function listGenesInSet(group, hit) {
  const members = getSetMembers(hit.set);
  return group.genes.filter((gene) => members.has(gene));
}

/** "sample" or "cell". */
export const sampleNoun = report.cells ? "cell" : "sample";
/** What the page calls a module's shared pattern. */
export const patternNoun = report.cells ? "score" : "eigengene";

const regressedColumns = report.expression?.regressed ?? [];
/** Says what the values are if they are residuals, and is empty otherwise. */
export const residualsLabel = regressedColumns.length > 0 ? `Residuals after ${regressedColumns.join(", ")}` : "";

export function getTraits() {
  return report.sheet ? report.sheet.traits : [];
}

const traitKindSuffixes = { column: "", groups: " (as groups)", interaction: " (interaction)", survival: " (hazard)" };

/**
 * "weight", "minute (as groups)", "tissue: liver", or "tissue: liver vs brain" for a contrast.
 * @param {Term} hit
 */
export function getTraitLabel({ trait, level }) {
  const { name, levels, kind, reference } = getTraits()[trait];
  if (level === undefined) return name + traitKindSuffixes[kind];
  return `${name}: ${levels[level]}${reference === undefined ? "" : ` vs ${levels[reference]}`}`;
}

/**
 * A column of the module table that has one value for each module, such as `morans_i`.
 * @param {Group} group
 * @param {string} name
 */
export function getModuleValue(group, name) {
  const value = group.level === undefined ? getGeneColumn(name)?.[group.genes[0]] : undefined;
  return typeof value === "number" ? value : undefined;
}

/** @param {string} follows a column of the sheet, "depth" or "detected_genes" */
export function getFollowedLabel(follows) {
  if (getTraits().some(({ name }) => name === follows)) return follows;
  return { depth: "sequencing depth", detected_genes: "the number of detected genes" }[follows] ?? follows;
}

/** @param {{logQ: number | null}} hit */
export function isSignificant({ logQ }) {
  return logQ !== null && logQ <= report.significantLogQ;
}

/**
 * A group's best trait. In cells, which may have no q, the level where it is highest says most.
 * @param {Group} group
 * @param {(hit: TraitHit) => boolean} accept
 */
export function findBestTrait({ traits }, accept = () => true) {
  const hits = traits.filter((hit) => accept(hit) && (hit.logQ === null || isSignificant(hit)));
  return (report.cells && hits.find(({ level, r }) => level !== undefined && r > 0)) || hits.find(isSignificant);
}

/**
 * The best of a group's gene sets or, failing that, of its traits. Empty if nothing stands out.
 * @param {Group} group
 */
export function getKeyword(group) {
  if (group.sets.length > 0) return getSetLabel(group.sets[0]);
  // An interaction has no direction, nor has the test of all levels at once.
  const hit = findBestTrait(
    group,
    ({ trait, level }) =>
      level !== undefined || (!getTraits()[trait].isText && getTraits()[trait].kind !== "interaction")
  );
  return hit ? `${hit.r > 0 ? "↑" : "↓"} ${getTraitLabel(hit)}` : "";
}
