// Starts the page. The order of these imports is the order in which the parts follow a change of state.
import { followAddress } from "./address.js";
import "./settings.js";
import { checker, diagnosis, linked, preview, queries, report, section, work } from "./queries.js";
import "./boxes.js";
import "./files.js";
import { outcomeOf } from "./report.js";
import "./add.js";
import "./diagnosis.js";
import "./install-section.js";
import "./dialogs.js";
import "./path.js";
import "./save.js";
import { refusal } from "./change.js";
import { $, $$, download, show } from "./dom.js";
import { ownCopy } from "./embedded.js";
import { reached } from "./stages.js";
import { replace, state } from "./state.js";
import { watch } from "./watch.js";
import { drawFinders, whereaboutsOf } from "./whereabouts.js";

const results = $("#results");

watch(
  () => ({ found: whereaboutsOf(state.client), client: state.client, lang: state.lang, name: state.config.filename }),
  ({ found }) => drawFinders(found),
);

watch(
  () => {
    const query = { check: report, add: state.arriving ? linked : preview, diagnose: diagnosis, snippets: section }[
      state.task
    ];
    const { answer, isPending } = query;
    // The authors' task says it beside its button.
    const problem = query === section ? null : query.problem;
    return {
      isBusy: work.isPending || queries.some((one) => one.isPending && !one.isInBackground),
      isFirst: isPending && !answer && query !== section,
      problem: problem ?? refusal(),
    };
  },
  ({ isBusy, isFirst, problem }) => {
    results.ariaBusy = String(isBusy);
    show($("#waiting"), isFirst);
    show($("#failure"), problem).textContent = problem || "";
  },
);

watch(
  () => ({ isEmpty: !report.request, answer: report.fresh, outcome: outcomeOf(report.fresh) }),
  ({ isEmpty, answer, outcome }) => {
    const verdict = isEmpty ? "empty" : answer && (answer.valid ? "valid" : "invalid");
    for (const [name, value] of Object.entries({ verdict, outcome })) {
      if (value) results.dataset[name] = value;
      else delete results.dataset[name];
    }
    if (answer) reached("first verdict");
  },
);

show($("#self-download"), location.protocol !== "file:").onclick = async () =>
  download(await ownCopy(), "mcpconf.html");

reached("script started");
checker.warmUp();
// A slow host lets the user type before this script has arrived.
const typed = $$("textarea").filter(({ value }) => value);
followAddress();
for (const { id, value } of typed) replace(id, value);
