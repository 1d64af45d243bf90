export const byId = (id) => document.getElementById(id);

/** A new element. Strings among the children become text, never markup. */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) target.setAttribute(name, value);
  }
  return target;
}

export const svgElement = (tag, attributes) =>
  setAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);

export function download(blob, name) {
  const link = Object.assign(element("a", ""), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
