// What a server's tools can do, and the change that keeps only some of them.
import { makeChange } from "./change.js";
import { $, fill, list, sentences, show, stamp } from "./dom.js";
import { _ } from "./i18n.js";
import { drawRemark } from "./records.js";

const TONES = { runs: "fails", deletes: "fails", changes: "attention", unknown: "open", reads: "passed" };

/** `about` gives the request that limits the tools. */
export function drawReview({ summary, groups, tools, findings, cost, limit, notices }, about) {
  const review = stamp("review", { summary, limit: limit?.message, problem: "" });
  const canLimit = limit?.possible;
  const ticked = new Set([...tools.keys()].filter((index) => tools[index].offered));
  const keep = async (kept) => fill(review, { problem: await makeChange({ ...about(), kept }) });

  list($(".remarks", review), findings, (finding) =>
    drawRemark({ ...finding, help: [finding.evidence, finding.help].filter(Boolean).join(" ") }),
  );
  list($(".tools", review), [...tools.entries()], ([index, { name, effect, basis, description, offered, unasked }]) => {
    const standing = !offered ? _("not offered to the model") : unasked && _("runs without asking");
    const title = groups.find((group) => group.effect === effect).title;
    const item = stamp("tool", { name, effect: title, standing, basis, description }, { effect, tone: TONES[effect] });
    const tick = Object.assign(show($("input", item), canLimit), { checked: offered });
    tick.onchange = () => (tick.checked ? ticked.add(index) : ticked.delete(index));
    return item;
  });

  const reads = tools.map(({ effect }) => effect === "reads");
  const canKeepReaders = canLimit && reads.includes(true) && [...ticked].some((index) => !reads[index]);
  show($("details", review), tools.length);
  show($(".keep-ticked", review).parentElement, canLimit).firstElementChild.onclick = () => keep([...ticked]);
  show($(".keep-readers", review).parentElement, canKeepReaders).firstElementChild.onclick = () => keep(null);
  sentences($(".notices", review), [cost, ...notices].filter(Boolean));
  return review;
}
