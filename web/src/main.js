// The entry point.

import { redrawCanvases } from "./canvas.js";
import { showCohorts } from "./cohorts.js";
import { catalogue, report, unpackJson } from "./data.js";
import { showDetail } from "./detail.js";
import { getElement, markBusyUntil } from "./dom.js";
import { showFamilies } from "./families.js";
import { showGene } from "./gene.js";
import { showModuleList } from "./module_list.js";
import { showNetwork } from "./network.js";
import { enableSearch } from "./search.js";
import { restoreFromUrl, subscribe } from "./state.js";
import { showFigures, showOrigin, showSummary } from "./summary.js";
import { fitTables, showAllRows } from "./table.js";

async function showPage() {
  if (report.sets) Object.assign(catalogue, await unpackJson(report.sets));
  showOrigin();
  showCohorts();
  showFamilies();
  subscribe(["clustering"], showSummary);
  enableSearch();
  showModuleList();
  subscribe(["clustering", "gene"], showGene);
  showDetail();
  showNetwork();
  addEventListener("resize", fitTables);
  addEventListener("resize", redrawCanvases);
  addEventListener("beforeprint", showAllRows);
  markBusyUntil(getElement("gallery"), showFigures());
  await restoreFromUrl();
}

markBusyUntil(document.body, showPage());
