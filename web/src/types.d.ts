// The data that src/report/page_data.hpp writes into the page. Genes are positions in `genes.names`.

type Field = string | number | null;
type Pair = [number, number];

interface GeneSet {
  name: string;
  description: string;
  size: number;
  /** From each of its genes to the next, from 0, with spaces between. */
  steps: string;
}

interface SetCatalogue {
  sets: GeneSet[];
  /** For a gene that counts as one with an earlier gene, that gene. */
  firstCopy: Record<number, number>;
}

interface SetHit {
  set: number;
  overlap: number;
  fold: number;
  logQ: number;
  /** Whether a better set has most of its genes. */
  isRedundant?: boolean;
}

interface Term {
  trait: number;
  /** Of a trait with two levels, a test names the one in which the module is high. */
  level?: number;
}

interface TraitHit extends Term {
  n: number;
  levelN?: number;
  /** Of survival, per standard deviation of the eigengene. */
  hazardRatio?: number;
  r: number;
  logQ: number | null;
}

interface Trait {
  name: string;
  isText: boolean;
  kind: "column" | "groups" | "interaction" | "survival";
  /** Whether it has two levels and no reference, so that one test stands for both. */
  isBinary: boolean;
  /** The level that the others are tested against. */
  reference?: number;
  /** Both are empty for a column of single cells with too many levels. */
  levels: string[];
  values: (number | null)[];
}

interface Sheet {
  /** The tested traits, then the covariates, and then the unit of single cells. */
  traits: Trait[];
  covariates: string[];
  unit: string;
  /** For each trait that was not tested, its name and the reason. */
  skipped: string[];
}

/** A module, or a cluster at another Tcurv. The optional fields are those of modules with samples. */
interface Group {
  name: string;
  colour: string;
  /** The same, or darker if that is too pale to see. */
  rim: string;
  /** The hub first. */
  genes: number[];
  /** The heatmap's order. */
  rows: number[];
  sets: SetHit[];
  traits: TraitHit[];
  /** At another Tcurv: that level, and each gene's mean |r|, which is negative if it runs against the others. */
  level?: number;
  meanByGene?: Map<number, number>;
  meanR: number | null;
  core?: number;
  isBroad?: boolean;
  follows?: string;
  evidence?: number | null;
  objection?: string;
  beatsChance?: boolean;
  variance?: number | null;
  eigengene?: (number | null)[];
  /** Of single cells, in place of the eigengene: packed CellScores. */
  scores?: string;
  /** The trait to order the samples by. */
  grouping?: number;
}

interface Disc {
  x: number;
  y: number;
  radius: number;
  gap: number;
}

interface SliderData {
  tcor: number;
  /** The stop of the command's own Tcurv. */
  start: number;
  /** By falling level. */
  bridges: Pair[];
  /** `bridges` counts those at or above `level`, and `clusters` is a packed list of SliderCluster, by number. */
  stops: { level: number; bridges: number; clusters: string }[];
}

interface SliderCluster {
  hub: number;
  meanR: number;
  /** Of its genes, in the table's order. */
  means: number[];
  sets: SetHit[];
  traits: TraitHit[];
}

interface Expression {
  /** The columns that were regressed out. If there are any, the values are residuals. */
  regressed?: string[];
  samples: string[];
  header: string;
  /** The genes whose lines of TSV the chunks hold, in that order. */
  genes: number[];
  chunkRows: number;
  chunks: string[];
}

/** One module in one cohort. */
interface Preserved {
  /** Its position among the modules. */
  module: number;
  cohort: string;
  verdict: string;
  note: string;
  shared: number;
  kept: number | null;
  /** Of the test against random sets of genes. */
  logQ: number | null;
  z: number | null;
  hubs: number | null;
  pattern: number | null;
  differsLogQ: number | null;
}

interface Cohorts {
  reference: string;
  names: string[];
  rows: Preserved[];
  /** For each module, a packed list of lower triangles: the reference's, and then each cohort's. */
  correlations: string[];
}

/** Related modules. */
interface Family {
  name: string;
  /** Indices of modules, largest first. */
  modules: number[];
  /** The sheet's column, "depth" or "detected_genes". */
  follows?: string;
  /** Of all its genes together. */
  bestSet?: SetHit;
  /** The column that the profile is drawn over, and unless it is followed, the q of its test and the r of a number. */
  profile?: { column: string; logQ: number | null; r?: number };
  /** Its eigengene in each sample, in standard deviations. Empty for single cells. */
  values: (number | null)[];
  /** The means of that in each group of that column, or in intervals of a continuous one. */
  groups: { label: string; mean: number; samples: number[] }[];
}

/** Of the shown cells, from 0. */
interface Embedding {
  name: string;
  x: (number | null)[];
  y: (number | null)[];
}

/** The traits' values are of a few thousand shown cells. */
interface Cells {
  count: number;
  /** The traits that scores are summed up by. */
  groupings: number[];
  embedding?: Embedding | null;
  /** The expression values are of every so many of the shown cells. */
  heatmapStride: number;
}

interface CellScores {
  shown: number[];
  /** For each grouping and level, and then for the cells without one: the cell count and five quantiles. */
  spreads: number[][][];
}

interface LevelScores {
  name: string;
  count: number;
  quantiles: number[];
}

interface ReportData {
  cells?: Cells;
  cohorts?: Cohorts;
  /** Largest first. Empty without samples. */
  families: Family[];
  version: string;
  command: string;
  warnings: string[];
  methods: { paragraph: string; references: string[] };
  significantLogQ: number;
  /** A packed SetCatalogue. */
  sets?: string;
  /** The modules, with related ones side by side. */
  order: number[];
  /** For each module, the closest others with their r. */
  closestModules: Pair[][];
  /** The same for each gene, as a packed list of lines such as "12:85 7:-80", with r in hundredths. */
  closestGenes: { withinModules: boolean; lines: string };
  colours: Record<"diverging" | "sequential" | "score" | "categories", string[]> &
    Record<"ink" | "muted" | "absent" | "negative", string>;
  genes: {
    names: string[];
    /** Empty for a gene that has none, or altogether. */
    symbols: string[];
    /** The TSV field of each name that needs quotes there. */
    quoted: Record<number, string>;
    quotedSymbols: Record<number, string>;
    membership: (number | null)[];
    columns: { name: string; values: Field[] }[];
  };
  leftOut: { reason: string; genes: number[] }[];
  modules: Group[];
  graph: {
    x: number[];
    y: number[];
    positive: Pair[];
    negative: Pair[];
    discs: Disc[];
    /** Between discs. */
    moduleLinks: { source: number; target: number; r: number }[];
    width: number;
    height: number;
  };
  figures: { name: string; svg: string }[];
  sheet?: Sheet;
  sliderData?: SliderData;
  expression?: Expression;
}

interface TableColumn<Row> {
  name: string;
  /** What is sorted by, and saved. */
  value: (row: Row) => Field;
  show?: (row: Row) => string | Node;
  /** What the pointer reveals, if it is more than the cell shows. */
  more?: (row: Row) => string;
  help?: string;
  kind?: "number" | "name" | "wide";
  isRanked?: boolean;
}

interface TableView {
  /** The name of the sort column, after "-" for descending order. Empty for the given order. */
  sort: string;
  showsAllRows: boolean;
}

interface TableOptions<Row> {
  onSelect?: (row: Row) => void;
  isFaint?: (row: Row) => boolean;
  /** The initial view. The table updates it in place. */
  view?: TableView;
  onViewChange?: (view: TableView) => void;
}

/** The viewport's top is `offset` pixels below the top of the element with this id. */
interface ScrollPosition {
  id: string;
  offset: number;
}

interface View {
  x: number;
  y: number;
  k: number;
}

interface Clustering {
  groups: Group[];
  groupByGene: Map<number, Group>;
  /** Why a gene is in no group. */
  getReason: (gene: number) => string;
  /** The slider's, unless these are the run's own modules. */
  stop?: number;
}

/** The TableView is that of the table of modules. */
interface State extends TableView {
  clustering: Clustering;
  group: Group | null;
  gene: number | null;
  query: string;
  /** The name of the expanded family, or empty. */
  family: string;
  /** Names the parts of the URL that are not in this report. Empty if there are none. */
  urlError: string;
  /** The key of a Ranking, or empty. */
  ranking: string;
}

interface Ranking {
  kind: string;
  key: string;
  label: string;
  /** What the search finds it by. */
  names: string[];
  group?: Group;
  rank: (clustering: Clustering) => Ranked;
}

interface Ranked {
  /** The other groups follow in their usual order. */
  first: Group[];
  columns: TableColumn<Group>[];
  finding: string;
}

interface Matches {
  genes: number[];
  rankings: Ranking[];
  /** The first of those, if it matches better than any gene. */
  best?: Ranking;
  /** The names, if the search is a list of genes. */
  list?: string[];
}

interface ListHit {
  group: Group;
  shared: string[];
  fold: number;
  logQ: number;
}

interface Scene {
  clustering: Clustering;
  marked: State;
  width: number;
  height: number;
  /** With x and y of the layout exchanged. */
  isUpright: boolean;
  /** From the layout's units to pixels. */
  view: View;
}

interface Heatmap {
  group: Group;
  samples: string[];
  /** The rows, and the values of each. */
  genes: number[];
  values: number[][];
  eigengene: (number | null)[] | undefined;
  trait: Trait | undefined;
}
