import { Analysis, countWords, describe, sidesOf } from "./analysis.js";
import { linesOf, newestOnly, post } from "./api.js";
import { boxRows } from "./boxes.js";
import { byId, download } from "./dom.js";
import { ListView } from "./list.js";
import { relationRows } from "./relations.js";
import { SyntaxView, describeWord } from "./syntax.js";
import { TextView } from "./text.js";
import { TreeView } from "./tree.js";

const EXAMPLE = `The town council voted on Monday to close the old bridge, because engineers had found cracks in two of its piers. Although the bridge carries few cars, hundreds of children cross it on their way to school.

Repairs will begin in May and should take a year. If the work runs late, a ferry will be hired to carry people across. "We cannot wait until something falls," the mayor said.

Shopkeepers on the east bank fear that they will lose customers, so they have asked for a cut in their rent.`;
const FEWEST_WORDS = 10;

let analysis = null;
let documents = []; // The JSON lines of what was opened.
let linked = null;
let loads = 0;
let pane = "tree";

const text = new TextView(byId("text"), {
  onHover: (edu) => byId("tree").hidden || link(analysis.leaves[edu], (leaf) => tree.reveal(leaf)),
  onSelect: (edu) => {
    if (pane === "syntax") return syntax.reveal(analysis.source.words.find((word) => word.edu >= edu));
    if (pane !== "tree") return LAYERS[pane].view.reveal(edu);
    tree.select(analysis.leaves[edu]);
    if (getSelection().isCollapsed) byId("tree").focus();
  },
});
const tree = new TreeView(byId("tree"), {
  onHover: (node) => link(node, revealText),
  onSelect: (node) => link(node, revealText),
});
const syntax = new SyntaxView(byId("syntax"), {
  onHover: (word, entity) => {
    const { words } = analysis.source;
    const roles = new Map(entity?.mentions.map(({ head }) => [words[head].edu, "as-satellite"]));
    if (word) text.reveal(word.edu);
    text.mark(word ? roles.set(word.edu, "as-nucleus") : roles);
    byId("status").textContent = word ? describeWord(word, entity, words) : "";
  },
});

function markText(roles) {
  if (roles.size > 0) text.reveal(roles.keys().next().value);
  text.mark(roles);
}

/** The panes beside the tree's: whether a document has what they show, and the request that adds it. */
const LAYERS = {
  syntax: {
    view: syntax,
    has: ({ sentences }) => sentences.length > 0,
    request: ["graph", { from: "json", without: "hub,mini_hub" }],
  },
  relations: {
    view: new ListView(byId("relations"), relationRows, { onHover: markText }),
    has: ({ source }) => source.relations,
    request: ["relations", { from: "json" }],
  },
  drs: {
    view: new ListView(byId("drs"), boxRows, { onHover: markText }),
    has: ({ source }) => source.drs,
    request: ["drs", { from: "json" }],
  },
};

function revealText(node) {
  text.reveal(node.first);
}

/** Marks the node's relation on both sides; without a node, that of the selected one. */
function link(node, reveal) {
  if ((node ?? tree.selected) === linked) return;
  linked = node ?? tree.selected;
  const roles = sidesOf(linked);
  if (node) reveal(node);
  text.mark(roles);
  tree.mark(roles);
  byId("status").textContent = linked ? describe(linked) : "";
}

/** Wraps a handler so that its failure is shown. */
const guarded = (work) => async (argument) => {
  byId("error").hidden = true;
  try {
    await work(argument);
  } catch (error) {
    Object.assign(byId("error"), { textContent: error.message, hidden: false });
  }
};

function showEditor(editing) {
  byId("editor").hidden = !editing;
  byId("back").hidden = !analysis;
  for (const id of ["result", "edit", "downloads", "keys", "title"]) byId(id).hidden = editing;
  byId("documents").hidden = editing || documents.length < 2;
  if (editing) byId("input").focus();
  else showPane("tree");
}

function showPane(name) {
  pane = name;
  for (const other of ["tree", ...Object.keys(LAYERS)]) {
    byId(other).hidden = byId(`${other}-tools`).hidden = other !== name;
    byId(`show-${other}`).ariaPressed = String(other === name);
  }
  byId("keys").hidden = name !== "tree";
  byId(name).focus();
}

function show(parsed) {
  analysis = parsed;
  linked = null;
  const { id, edus } = analysis.source;
  byId("title").textContent = `${id} · ${edus.length} ${edus.length === 1 ? "EDU" : "EDUs"}`;
  byId("doubtful").textContent = `${analysis.doubtful.length} doubtful`;
  byId("doubtful").hidden = analysis.doubtful.length === 0;
  byId("length").value = byId("length").max;
  showEditor(false);
  text.show(analysis);
  tree.show(analysis);
  keep(null, analysis.words);
}

/** `fetchAll` gives the documents, of which one is shown, parsed first if it has no tree. */
async function load(fetchAll, index = 0) {
  const turn = ++loads;
  document.body.ariaBusy = "true";
  byId("status").textContent = "Reading…";
  try {
    const all = await fetchAll();
    if (all.length > 0 && JSON.parse(all[index]).rst.length === 0) {
      [all[index]] = await linesOf(await post("parse", { from: "json" }, all[index]));
    }
    if (turn !== loads) return;
    const parsed = all.length > 0 ? new Analysis(all[index]) : null;
    if (!parsed?.nodes.length) throw new Error("There is no text in that. Paste some, or open another file.");
    if (all !== documents) byId("documents").replaceChildren();
    if (all !== documents && all.length > 1) for (const line of all) byId("documents").add(new Option(JSON.parse(line).id));
    documents = all;
    show(parsed);
  } finally {
    if (turn === loads) {
      document.body.ariaBusy = "false";
      byId("status").textContent = "";
    }
  }
}

const parseInput = guarded(() =>
  load(async () => linesOf(await post("parse", { from: byId("format").value, id: "text" }, byId("input").value))),
);

const openFile = guarded(async (file) => {
  if (!file) return;
  await load(async () => linesOf(await post("convert", { filename: file.name }, file)));
});

const showLayer = guarded(async (name) => {
  const { view, has, request } = LAYERS[name];
  if (!has(analysis)) {
    const [all, asked] = [documents, analysis];
    const index = all.indexOf(asked.json);
    await load(async () => {
      [all[index]] = await linesOf(await post(...request, asked.json));
      return all;
    }, index);
    if (analysis.json !== all[index]) return;
  }
  showPane(name);
  text.mark(new Map());
  linked = null;
  await view.show(analysis);
});

function keep(edus, words) {
  text.keep(edus);
  tree.keep(edus);
  const count = edus ? `${words} of ${analysis.words} words` : `${words} ${words === 1 ? "word" : "words"}`;
  byId("words").value = count;
  byId("length").ariaValueText = count;
}

// The scale is logarithmic, as a summary of a long text is a small share of it.
const shorten = newestOnly(
  guarded(async (share) => {
    const asked = analysis;
    if (share === 1 || asked.words <= FEWEST_WORDS) return keep(null, asked.words);
    const limit = Math.round(FEWEST_WORDS * (asked.words / FEWEST_WORDS) ** share);
    const summary = await (await post("summarize", { from: "json", max_words: limit }, asked.json)).json();
    if (asked !== analysis) return;
    keep(new Set(summary.edus.map(({ index }) => index)), countWords(summary.text));
    if (summary.edus.length === 0) byId("words").value = `The top nucleus has over ${limit} words`;
  }),
);

const save = guarded(async (format) => {
  const { json, source } = analysis;
  const response = await post("convert", { from: "json", to: format }, json);
  download(await response.blob(), `${source.id}.${format}`);
  const losses = response.headers.get("Danwa-Losses");
  byId("status").textContent = losses ? `Left out of the ${format} file: ${losses}` : "";
});

function on(id, type, listener) {
  byId(id).addEventListener(type, listener);
}

on("editor", "submit", (event) => {
  event.preventDefault();
  parseInput();
});
on("input", "keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && parseInput());
on("input", "input", () => (byId("example").hidden = byId("input").value !== ""));
on("example", "click", () => {
  byId("input").value = EXAMPLE;
  byId("format").value = "text";
  parseInput();
});
on("edit", "click", () => showEditor(true));
on("back", "click", () => showEditor(false));
on("open", "click", () => byId("file").click());
on("file", "change", ({ target }) => {
  openFile(target.files[0]);
  target.value = "";
});
on("documents", "change", guarded(({ target }) => load(() => documents, target.selectedIndex)));
on("downloads", "click", ({ target }) => target.dataset.format && save(target.dataset.format));
on("length", "input", ({ target }) => shorten(target.value / target.max));
on("show-tree", "click", () => showPane("tree"));
for (const name of Object.keys(LAYERS)) on(`show-${name}`, "click", () => showLayer(name));
on("doubtful", "click", () => tree.nextDoubtful());
on("fold", "click", () => tree.foldLowest());
on("unfold", "click", () => tree.unfoldAll());
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}
