import { geometry, isOpen, layOut, leftOf, nodeElement, railsElement, ROW_HEIGHT } from "./rows.js";

const SPARE_ROWS = 6;

/** The tree, of which only the rows in view are in the page. */
export class TreeView {
  #analysis = null;
  #rows = [];
  #order = [];
  #deepest = 0;
  #items = new Map();
  #roles = new Map();
  selected = null;

  /** `onHover` and `onSelect` hear a node; `onHover` hears null when the pointer leaves. */
  constructor(pane, { onHover, onSelect }) {
    Object.assign(this, { pane, onSelect, sheet: pane.firstElementChild });
    const nodeAt = (target) => this.#analysis.nodes[target.closest(".node")?.id.slice("node-".length)];
    pane.addEventListener("pointermove", ({ target }) => onHover(nodeAt(target) ?? null));
    pane.addEventListener("pointerleave", () => onHover(null));
    pane.addEventListener("click", ({ target }) => {
      const node = nodeAt(target);
      if (node && target.matches(".dot")) this.#fold(node, !node.folded);
      if (node) this.select(node);
    });
    pane.addEventListener("keydown", (event) => this.#onKey(event));
    pane.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(pane);
  }

  show(analysis) {
    this.#analysis = analysis;
    this.#roles = new Map();
    this.selected = null;
    this.pane.scrollTop = 0;
    this.#layOut();
  }

  /** `roles` maps EDUs to class names. */
  mark(roles) {
    this.#roles = roles;
    this.#paint();
  }

  /** Fades the nodes that have no EDU in the set, or none for null. */
  keep(edus) {
    for (const node of this.#analysis.nodes) node.omitted = Boolean(edus);
    for (const edu of edus ?? []) {
      for (let node = this.#analysis.leaves[edu]; node?.omitted; node = node.parent) node.omitted = false;
    }
    this.#paint();
  }

  /** Scrolls to the node or to the folded group that hides it. */
  reveal(node) {
    const top = this.#standIn(node).row * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.pane;
    if (top >= scrollTop && top + 2 * ROW_HEIGHT <= scrollTop + clientHeight) return;
    this.pane.scrollTop = top - clientHeight / 2;
    this.#draw();
  }

  select(node) {
    if (!node) return;
    this.selected = node;
    if (!node.shown) {
      for (let above = node.parent; above; above = above.parent) above.folded = false;
      this.#layOut();
    }
    this.reveal(node);
    this.#paint();
    this.onSelect(node);
  }

  nextDoubtful() {
    const { doubtful } = this.#analysis;
    this.select(doubtful.find(({ index }) => index > (this.selected?.index ?? -1)) ?? doubtful[0]);
  }

  /** Folds the groups that show nothing but EDUs and folded groups. */
  foldLowest() {
    const lowest = this.#order.filter((node) => isOpen(node) && !node.children.some(isOpen));
    for (const node of lowest) node.folded = true;
    this.#layOut();
  }

  unfoldAll() {
    for (const node of this.#analysis.nodes) node.folded = false;
    this.#layOut();
  }

  #standIn(node) {
    while (!node.shown) node = node.parent;
    return node;
  }

  #fold(node, folded) {
    node.folded = folded && node.children.length > 0;
    this.#layOut();
  }

  #onKey(event) {
    const node = this.selected ?? this.#order[0];
    if (!node || event.ctrlKey || event.metaKey || event.altKey) return;
    const move = (steps) => {
      const at = this.selected ? this.#order.indexOf(node) + steps : 0;
      this.select(this.#order[Math.max(0, Math.min(this.#order.length - 1, at))]);
    };
    const page = Math.floor(this.pane.clientHeight / ROW_HEIGHT);
    const toggle = () => this.#fold(node, !node.folded);
    const action = {
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(page),
      PageUp: () => move(-page),
      Home: () => this.select(this.#order[0]),
      End: () => this.select(this.#order.at(-1)),
      ArrowLeft: () => (isOpen(node) ? toggle() : this.select(node.parent)),
      ArrowRight: () => (node.folded ? toggle() : this.select(node.children[0])),
      Enter: toggle,
      " ": toggle,
      n: () => this.nextDoubtful(),
      "-": () => this.foldLowest(),
      "+": () => this.unfoldAll(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  #layOut() {
    this.#rows = layOut(this.#analysis.nodes);
    this.#order = this.#rows.flat();
    this.#deepest = this.#order.reduce((most, { depth }) => Math.max(most, depth), 0);
    this.#items = new Map();
    this.sheet.replaceChildren(""); // The place of the rails.
    this.sheet.style.height = `${this.#rows.length * ROW_HEIGHT}px`;
    if (this.selected && !this.selected.shown) this.onSelect((this.selected = this.#standIn(this.selected)));
    this.#draw();
  }

  #draw() {
    if (!this.#analysis) return;
    const { scrollTop, clientHeight, clientWidth } = this.pane;
    const end = Math.min(this.#rows.length, Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS);
    const first = Math.min(end, Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS));
    const inView = this.#rows.slice(first, end).flat();
    const deepestInView = inView.reduce((most, { depth }) => Math.max(most, depth), 0);
    const { xOf, textWidth } = geometry(clientWidth, this.#deepest, deepestInView);
    // Of the groups that share a row at the edge, only the innermost can be seen.
    const nodes = inView.filter((node) => {
      const [child] = node.children;
      return !isOpen(node) || node.labelled || xOf(child) > xOf(node) || node === this.selected;
    });
    // Lines to nodes below the view pass through it.
    const below = [];
    for (let node = this.#rows[end]?.[0]; node?.parent; node = node.parent) {
      if (xOf(node.parent) < xOf(node)) below.push(...node.parent.children.filter(({ row }) => row >= end).slice(0, 2));
    }
    this.sheet.style.setProperty("--text-width", `${textWidth}px`);
    this.sheet.firstChild.replaceWith(railsElement([...nodes, ...below], xOf, first, end));
    this.#place(nodes, xOf);
    this.#paint();
  }

  /** Keeps the elements that are still in view. */
  #place(nodes, xOf) {
    const earlier = this.#items;
    const { prose } = this.#analysis;
    this.#items = new Map(nodes.map((node) => [node, earlier.get(node) ?? nodeElement(node, prose)]));
    for (const [node, item] of earlier) if (!this.#items.has(node)) item.remove();
    let previous = this.sheet.firstChild;
    for (const [node, item] of this.#items) {
      if (!item.isConnected) previous.after(item);
      item.style.left = leftOf(xOf(node));
      previous = item;
    }
  }

  #paint() {
    this.pane.removeAttribute("aria-activedescendant");
    for (const [node, item] of this.#items) {
      item.setAttribute("aria-selected", node === this.selected);
      if (node === this.selected) this.pane.setAttribute("aria-activedescendant", item.id);
      item.classList.toggle("omitted", node.omitted);
      if (!isOpen(node)) item.lastChild.className = `line ${this.#roles.get(node.head) ?? ""}`;
    }
  }
}
