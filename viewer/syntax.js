import { element, svgElement } from "./dom.js";

const LEVEL = 17; // Pixels between two arcs, one over the other.
const MOST_LEVELS = 24;
const LONGEST_ARC = 1000; // In words. A longer one takes the top level, so that the time stays linear.
const LONGEST_MENTION = 12; // The words of one that the status line quotes.
const FONTS = { form: "15px system-ui, sans-serif", label: "10px system-ui, sans-serif" };

const ruler = document.createElement("canvas").getContext("2d");

function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text ?? "").width;
}

function label(text, attributes) {
  const made = svgElement("text", attributes);
  made.textContent = text ?? "";
  return made;
}

/** The entity with several mentions of which the word heads one. */
const entityOf = (word) => word.mentions.find(({ entity }) => entity.mentions.length > 1)?.entity;

/** For each word, how high its arc must be to pass over the shorter ones. */
function levelsOf(words) {
  const first = words[0].index;
  const taken = new Uint8Array(words.length); // The highest level over the gap after each word.
  const levels = [];
  const length = (word) => Math.abs(word.head - word.index);
  for (const word of words.filter(({ head }) => head !== null).sort((a, b) => length(a) - length(b))) {
    const gaps = taken.subarray(Math.min(word.head, word.index) - first, Math.max(word.head, word.index) - first);
    const level = gaps.length > LONGEST_ARC ? MOST_LEVELS : Math.min(Math.max(...gaps) + 1, MOST_LEVELS);
    if (gaps.length <= LONGEST_ARC) gaps.fill(level);
    levels[word.index - first] = level;
  }
  return levels;
}

/** A sentence's words in a row, with an arc from each head. Gives the picture and each word's group. */
function draw(words) {
  const levels = levelsOf(words);
  const top = levels.reduce((most, level) => Math.max(most, level), 0) + 1;
  const base = top * LEVEL + 10;
  let right = 0;
  const cells = words.map(({ form, upos, relation }) => {
    const text = widthOf(form, FONTS.form) + 10;
    const width = Math.max(text, widthOf(upos, FONTS.label), widthOf(relation, FONTS.label)) + 10;
    return { text, x: (right += width) - width / 2 };
  });
  const groups = words.map((word, at) => {
    const { x, text } = cells[at];
    const entity = entityOf(word);
    const group = svgElement("g", { class: entity ? "word refers" : "word", "data-index": word.index });
    // Steps of the golden angle keep the colours of neighbouring entities apart.
    if (entity) group.style.setProperty("--hue", (entity.index * 137.5) % 360);
    if (word.relation || word.head !== null) {
      const head = cells[word.head === null ? -1 : word.head - words[0].index];
      const from = head ? head.x + 5 * Math.sign(x - head.x) : x;
      const y = base - LEVEL * (head ? levels[at] : top);
      const arc = group.appendChild(svgElement("g", { class: "arc" }));
      arc.append(
        svgElement("path", { d: `M${from} ${head ? base : y}V${y}H${x}V${base}m-3 -5l3 5l3 -5` }),
        label(word.relation, { x: (from + x) / 2, y: y + 3 }),
      );
    }
    group.append(
      svgElement("rect", { x: x - text / 2, y: base + 3, width: text, height: 22, rx: 4 }),
      label(word.form, { class: "form", x, y: base + 19 }),
      label(word.upos, { x, y: base + 38 }),
    );
    return group;
  });
  const picture = svgElement("svg", { width: Math.ceil(right), height: base + 42 });
  for (const group of groups) picture.append(group);
  return { picture, groups };
}

/** A word and the entity that it stands for, as a sentence. */
export function describeWord(word, entity, words) {
  const tags = [word.lemma, word.upos, word.features].filter(Boolean).join(", ");
  const role = word.head === null ? word.relation : `${word.relation ?? "dependent"} of ${words[word.head].form}`;
  const parts = [[`${word.form}${tags && ` (${tags})`}`, role].filter(Boolean).join(": ")];
  if (entity) {
    const { first, last } = entity.mentions[0];
    const forms = words.slice(first, Math.min(last + 1, first + LONGEST_MENTION)).map(({ form }) => form);
    if (last - first >= LONGEST_MENTION) forms.push("…");
    parts.push(`one of ${entity.mentions.length} mentions of “${forms.join(" ")}”`);
  }
  return parts.join("; ");
}

/** Each sentence's dependencies, drawn when it comes into view, and the mentions of each entity. */
export class SyntaxView {
  #analysis = null;
  #rows = [];
  #groups = []; // By word, of the sentences that are drawn.
  #pointed = null;
  #entity = null;

  /** `onHover` hears a word and its entity, if it has one; it hears null when the pointer leaves. */
  constructor(pane, { onHover }) {
    this.pane = pane;
    this.onHover = onHover;
    this.observer = new IntersectionObserver(
      (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && this.#draw(target.dataset.index)),
      { root: pane, rootMargin: "100%" },
    );
    const wordAt = ({ target }) => this.#analysis?.source.words[target.closest(".word")?.dataset.index] ?? null;
    pane.addEventListener("pointermove", (event) => this.#point(wordAt(event)));
    pane.addEventListener("pointerleave", () => this.#point(null));
    pane.addEventListener("click", (event) => this.#follow(wordAt(event)));
  }

  show(analysis) {
    if (analysis === this.#analysis) return;
    this.observer.disconnect();
    this.#analysis = analysis;
    this.#groups = [];
    this.#pointed = this.#entity = null;
    this.pane.replaceChildren();
    this.#rows = analysis.sentences.map((_, index) => {
      const row = this.pane.appendChild(element("div", "sentence"));
      row.dataset.index = index;
      this.observer.observe(row);
      return row;
    });
    this.pane.scrollTop = 0;
  }

  reveal(word) {
    if (!word) return;
    this.#draw(word.sentence);
    this.#groups[word.index].querySelector("rect").scrollIntoView({ block: "center", inline: "nearest" });
    this.#point(word);
  }

  #draw(index) {
    const row = this.#rows[index];
    if (!row || row.firstChild) return;
    const words = this.#analysis.sentences[index];
    const { picture, groups } = draw(words);
    words.forEach((word, at) => (this.#groups[word.index] = groups[at]));
    row.append(picture);
    this.observer.unobserve(row);
    this.#outline(true);
  }

  /** Outlines every word of the mentions of the entity that is pointed at. */
  #outline(shown) {
    let done = -1;
    for (const { first, last } of this.#entity?.mentions ?? []) {
      for (let word = Math.max(first, done + 1); word <= last; word++) {
        this.#groups[word]?.classList.toggle("mentioned", shown);
      }
      done = Math.max(done, last);
    }
  }

  #point(word) {
    if (word === this.#pointed) return;
    this.#outline(false);
    this.#groups[this.#pointed?.index]?.classList.remove("pointed");
    this.#pointed = word;
    this.#entity = word && entityOf(word);
    this.#groups[word?.index]?.classList.add("pointed");
    this.#outline(true);
    this.onHover(word, this.#entity);
  }

  #follow(word) {
    const mentions = word && entityOf(word)?.mentions;
    if (!mentions) return;
    const heads = mentions.map(({ head }) => head).sort((a, b) => a - b);
    this.reveal(this.#analysis.source.words[heads.find((head) => head > word.index) ?? heads[0]]);
  }
}
