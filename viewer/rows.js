import { describe, percent, rangeOf } from "./analysis.js";
import { element, setAttributes, svgElement } from "./dom.js";

export const ROW_HEIGHT = 25;
const MARGIN = 20;
const DOT = 11;
const LABEL_ROOM = 205;
const HUES = [4, 135, 38, 218, 288, 185];

export const isOpen = (node) => node.children.length > 0 && !node.folded;

/** The same colours as in the SVG. */
function hueOf(relation) {
  const bytes = new TextEncoder().encode(relation.split("-")[0]);
  return HUES[bytes.reduce((sum, byte) => (sum * 916 + byte) % 1009, 0) % HUES.length];
}

/** The nodes that show, row by row. An open group without a label shares its row with its first child. */
export function layOut(nodes) {
  const rows = [[]];
  for (const node of nodes) {
    node.shown = !node.parent || (node.parent.shown && !node.parent.folded);
    if (!node.shown) continue;
    node.row = rows.length - 1;
    rows[node.row].push(node);
    if (node.labelled || !isOpen(node)) rows.push([]);
  }
  return rows.slice(0, -1);
}

/** Where the levels and the text stand. If not all levels fit, the outer ones are pushed against the edge. */
export function geometry(width, deepest, deepestInView) {
  const room = Math.max(60, 0.58 * width - LABEL_ROOM - MARGIN);
  const step = Math.min(20, Math.max(12, Math.floor(room / Math.max(deepest, 1))));
  const levels = Math.min(deepest, Math.floor(room / step));
  const hidden = Math.max(0, deepestInView - levels);
  return {
    xOf: (node) => MARGIN + step * Math.max(-1, node.depth - hidden),
    textWidth: Math.max(0.3 * width, width - MARGIN - step * levels - LABEL_ROOM),
  };
}

export const leftOf = (x) => `${x - DOT / 2}px`;

export function nodeElement(node, prose) {
  const satellite = node.role === "satellite";
  const item = element("div", "node", element("i", satellite ? "dot satellite" : "dot"));
  if (node.labelled) {
    const arrow = !satellite ? "" : node.first < node.parent.nucleus.first ? "↓ " : "↑ ";
    const doubt = node.doubtful ? ` ${percent(node.label_probability)}` : "";
    const chip = element("span", node.doubtful ? "relation doubtful" : "relation", arrow + node.relation + doubt);
    chip.style.setProperty("--hue", hueOf(node.relation));
    item.append(chip);
  }
  if (!isOpen(node)) {
    const line = element("span", "line", element("span", "range", rangeOf(node)), element("bdi", "", prose[node.head]));
    item.append(element("span", "leader"), line);
  }
  Object.assign(item.style, { top: `${node.row * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` });
  return setAttributes(item, {
    id: `node-${node.index}`,
    role: "treeitem",
    "aria-level": node.depth + 1,
    "aria-expanded": node.children.length > 0 ? !node.folded : undefined,
    "aria-label": `${describe(node)}. ${prose[node.head]}`,
  });
}

/** The lines to these nodes from their parents, cut to rows `first` to `end`. */
export function railsElement(nodes, xOf, first, end) {
  const yOf = (node) => (Math.max(first - 1, Math.min(end, node.row)) - first + 0.5) * ROW_HEIGHT;
  const paths = { heavy: "", light: "" };
  for (const node of nodes.filter(({ parent }) => parent)) {
    const [x, y] = [xOf(node.parent), yOf(node)];
    const bend = node.row > node.parent.row && xOf(node) > x ? `V${y - 7}q0 7 7 7` : `V${y}`;
    paths[node.role === "satellite" ? "light" : "heavy"] += `M${x} ${yOf(node.parent)}${bend}H${xOf(node)}`;
  }
  const rails = svgElement("svg", { height: (end - first) * ROW_HEIGHT, "aria-hidden": true });
  rails.style.top = `${first * ROW_HEIGHT}px`;
  rails.append(...Object.entries(paths).map(([name, d]) => svgElement("path", { class: name, d })));
  return rails;
}
