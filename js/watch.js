// Keeps the page in step with its state: a view is drawn again when something that it reads has changed.
const watchers = [];

const valuesOf = (inputs) => (inputs ? Object.values(inputs) : []);
const same = (these, those) => these.length === those.length && these.every((value, at) => value === those[at]);

/** `read` gives an object or null, and `draw(now, before)` is called whenever one of its values differs. */
export function watch(read, draw) {
  let before;
  watchers.push(() => {
    const [now, old] = [read(), before];
    if (old !== undefined && same(valuesOf(now), valuesOf(old))) return;
    before = now;
    draw(now, old);
  });
}

/** Watchers run in the order in which they were made, so a view sees what its queries make of the new state. */
export function refresh() {
  for (const watcher of watchers) watcher();
}
