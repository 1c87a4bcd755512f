// When each stage of the start was first reached. The benchmark and the browser's own tools read these marks.
export function reached(stage) {
  if (!performance.getEntriesByName(`stage:${stage}`).length) performance.mark(`stage:${stage}`);
}
