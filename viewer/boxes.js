import { post } from "./api.js";
import { element } from "./dom.js";

/** A row for each DRS, with its boxes as the terminal shows them. */
export async function boxRows({ json, source }) {
  if (!source.drs) return [];
  const drawings = (await (await post("convert", { from: "json", to: "box", width: 90 }, json)).text()).split("\n\n");
  return source.drs.map((drs, index) => ({ row: element("pre", "", drawings[index]), parts: [["as-nucleus", [drs]]] }));
}
