import { element } from "./dom.js";

/** The text by paragraphs, with a span for each EDU. */
export class TextView {
  #spans = [];
  #roles = new Map();

  /** `onHover` and `onSelect` hear an EDU's index; `onHover` hears null when the pointer leaves. */
  constructor(pane, { onHover, onSelect }) {
    this.pane = pane;
    const relay = (listener) => ({ target }) => {
      if (target.dataset.number) listener(target.dataset.number - 1);
    };
    // Not pointerover, which also fires when the text scrolls below a resting pointer.
    pane.addEventListener("pointermove", relay(onHover));
    pane.addEventListener("click", relay(onSelect));
    pane.addEventListener("pointerleave", () => onHover(null));
  }

  show({ source: { edus, paragraphs }, prose }) {
    const page = document.createDocumentFragment();
    let paragraph = 0;
    let block = null;
    this.#roles = new Map();
    this.#spans = edus.map(({ start }, edu) => {
      for (; paragraphs[paragraph]?.end <= start; paragraph++) block = null;
      if (!block) {
        block = page.appendChild(element("p", paragraphs[paragraph]?.kind ?? ""));
        block.dir = "auto";
      }
      const span = element("span", "edu", prose[edu]);
      span.dataset.number = edu + 1;
      block.append(span, " ");
      return span;
    });
    this.pane.replaceChildren(page);
    this.pane.scrollTop = 0;
  }

  /** `roles` maps EDUs to class names. Only those that change are touched. */
  mark(roles) {
    for (const [edu, role] of this.#roles) if (roles.get(edu) !== role) this.#spans[edu].classList.remove(role);
    for (const [edu, role] of roles) if (this.#roles.get(edu) !== role) this.#spans[edu].classList.add(role);
    this.#roles = roles;
  }

  /** Shows only the EDUs in the set, or all for null. */
  keep(edus) {
    this.#spans.forEach((span, edu) => span.classList.toggle("omitted", Boolean(edus) && !edus.has(edu)));
  }

  reveal(edu) {
    const box = this.#spans[edu].getBoundingClientRect();
    const view = this.pane.getBoundingClientRect();
    if (box.height > 0 && (box.top < view.top || box.bottom > view.bottom)) {
      this.pane.scrollTop += box.top - view.top - view.height / 3;
    }
  }
}
