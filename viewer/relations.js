import { percent } from "./analysis.js";
import { element } from "./dom.js";

const LONGEST_QUOTE = 160; // In code points.

function quote(className, spans, analysis) {
  const points = Array.from(analysis.proseIn(spans).join(" … ").trim());
  if (points.length > LONGEST_QUOTE) points.splice(LONGEST_QUOTE / 2, points.length - LONGEST_QUOTE, " … ");
  return element("bdi", className, points.join(""));
}

/** A row for each discourse relation: its sense, then its parts in text order. */
export function relationRows(analysis) {
  return (analysis.source.relations ?? []).map((relation) => {
    const { type = "", senses = [], arg1, arg2, connective = [], sense_probability: sure } = relation;
    const parts = [["as-nucleus", arg1], ["as-satellite", arg2], ["connective", connective]]
      .filter(([, spans]) => spans.length > 0)
      .sort(([, a], [, b]) => a[0].start - b[0].start);
    const heading = [type, senses.join(" or "), sure === undefined ? "" : `${percent(sure)} sure`];
    const row = element(
      "div",
      "pair",
      element("div", "sense", heading.filter(Boolean).join(" · ")),
      ...parts.flatMap(([className, spans]) => [quote(className, spans, analysis), " "]),
    );
    return { row, parts: parts.filter(([className]) => className !== "connective") };
  });
}
