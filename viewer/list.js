/** A pane of rows, each of which stands for some spans of the text. */
export class ListView {
  #analysis = null;
  #items = [];

  /** `rowsOf` gives each `row` with its `parts`, pairs of a class name and spans. `onHover` hears EDUs' classes. */
  constructor(pane, rowsOf, { onHover }) {
    Object.assign(this, { pane, rowsOf });
    pane.addEventListener("pointermove", ({ target }) => {
      onHover(this.#rolesOf(this.#items[target.closest("[data-item]")?.dataset.item]));
    });
    pane.addEventListener("pointerleave", () => onHover(new Map()));
  }

  async show(analysis) {
    if (analysis === this.#analysis) return;
    this.#analysis = analysis;
    this.#items = [];
    this.pane.replaceChildren();
    const items = await this.rowsOf(analysis);
    if (analysis !== this.#analysis) return;
    this.#items = items;
    this.#items.forEach(({ row }, index) => (this.pane.appendChild(row).dataset.item = index));
    this.pane.scrollTop = 0;
  }

  /** Scrolls to the row that holds the EDU and starts nearest to it. */
  reveal(edu) {
    this.#items.findLast((item) => this.#rolesOf(item).has(edu))?.row.scrollIntoView({ block: "center" });
  }

  #rolesOf(item) {
    const roles = new Map();
    for (const [role, spans] of item?.parts ?? []) {
      for (const span of spans) for (const edu of this.#analysis.edusIn(span)) roles.set(edu, role);
    }
    return roles;
  }
}
