/** A relation is doubtful if the parser gives it less than this probability. */
const DOUBTFUL_BELOW = 0.5;

export const countWords = (text) => text.split(/[\s\x1c-\x1f\x85]+/).filter(Boolean).length;

/** The index of the first of some spans in text order that ends after an offset. */
function firstAfter(spans, offset) {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Each span as a reader sees it, without markup. Offsets count code points. */
function proseOf(points, markup, spans) {
  const slice = (start, end) => points.slice(start, end).join("");
  return spans.map(({ start, end }) => {
    let prose = "";
    for (let next = firstAfter(markup, start); markup[next]?.start < end; next++) {
      const piece = markup[next];
      if (piece.start >= start) prose += slice(start, piece.start) + (piece.reads_as ?? "");
      start = Math.max(start, piece.end);
    }
    return prose + slice(start, end);
  });
}

/** The document's words by sentence, each with its form, its EDU and the mentions that it heads. */
function sentencesOf({ words = [], entities = [], sentences, edus }, points) {
  const found = [];
  let [sentence, edu] = [-1, 0];
  for (const [index, word] of words.entries()) {
    const before = sentence;
    while (sentences[sentence + 1]?.start <= word.start) sentence++;
    while (edu + 1 < edus.length && edus[edu].end <= word.start) edu++;
    if (sentence !== before) found.push([]);
    found.at(-1).push(word);
    word.form ??= points.slice(word.start, word.end).join("");
    Object.assign(word, { index, edu, sentence: found.length - 1, mentions: [] });
  }
  for (const [index, entity] of entities.entries()) {
    entity.index = index;
    for (const mention of entity.mentions) words[mention.head].mentions.push(Object.assign(mention, { entity }));
  }
  return found;
}

/** A document in danwa's JSON, with the links that the views need. Nodes stay in preorder. */
export class Analysis {
  constructor(json) {
    this.json = json;
    this.source = JSON.parse(json);
    const points = Array.from(this.source.text);
    this.proseIn = (spans) => proseOf(points, this.source.markup ?? [], spans);
    this.prose = this.proseIn(this.source.edus);
    this.sentences = sentencesOf(this.source, points);
    this.words = this.prose.reduce((sum, edu) => sum + countWords(edu), 0);
    this.leaves = [];
    this.nodes = this.source.rst.map((node, index) => ({
      ...node,
      index,
      children: [],
      folded: false,
      omitted: false,
    }));
    for (const node of this.nodes) {
      node.parent = this.nodes[node.parent] ?? null;
      node.depth = node.parent ? node.parent.depth + 1 : 0;
      node.parent?.children.push(node);
      node.labelled = Boolean(node.relation) && (node.role === "satellite" || node.relation !== "span");
      node.doubtful = node.labelled && node.label_probability < DOUBTFUL_BELOW;
      if (node.first === node.last) this.leaves[node.first] = node;
    }
    for (const node of [...this.nodes].reverse()) {
      node.nucleus = node.children.find((child) => child.role === "nucleus");
      node.head = node.nucleus?.head ?? node.first;
    }
    // The nuclei of one relation count once.
    this.doubtful = this.nodes.filter((n) => n.doubtful && (n.role === "satellite" || n === n.parent.nucleus));
  }

  *edusIn({ start, end }) {
    const { edus } = this.source;
    for (let edu = firstAfter(edus, start); edus[edu]?.start < end; edu++) yield edu;
  }
}

export const rangeOf = ({ first, last }) => (first === last ? `${first + 1}` : `${first + 1}–${last + 1}`);

export const percent = (probability) => `${Math.floor(100 * probability)}%`;

/** What a node is to its siblings, as a sentence. */
export function describe(node) {
  const name = `${node.first === node.last ? "EDU" : "EDUs"} ${rangeOf(node)}`;
  if (!node.parent) return `${name}: a whole tree`;
  const sure = node.label_probability === undefined ? "" : `, ${percent(node.label_probability)} sure`;
  if (node.role === "satellite") {
    return `${name}: satellite of ${rangeOf(node.parent.nucleus)}, ${node.relation}${sure}`;
  }
  if (node.labelled) return `${name}: a nucleus of ${rangeOf(node.parent)}, ${node.relation}${sure}`;
  const satellites = node.parent.children.filter((other) => other !== node);
  return `${name}: nucleus of ${satellites.map((s) => `${rangeOf(s)}, ${s.relation}`).join(" and ")}${sure}`;
}

/** For each EDU that takes part in the node's relation, the role of the side that it is on. */
export function sidesOf(node) {
  const roles = new Map();
  const sides = !node ? [] : node.role === "satellite" ? [node, node.parent.nucleus] : (node.parent?.children ?? [node]);
  for (const side of sides) {
    for (let edu = side.first; edu <= side.last; edu++) {
      roles.set(edu, side.role === "satellite" ? "as-satellite" : "as-nucleus");
    }
  }
  return roles;
}
