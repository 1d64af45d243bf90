import json
import os
from itertools import accumulate
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

EDUS = [
    "The 😀 council voted",
    "to close the bridge,",
    "as engineers said",
    "that it is <b>unsafe</b> & old.",
]
NODES = [
    (0, 3, None, "root", None, None),
    (0, 1, 0, "nucleus", "span", 0.9),
    (0, 0, 1, "nucleus", "span", 0.3),
    (1, 1, 1, "satellite", "<i>purpose</i>", 0.3),
    (2, 3, 0, "satellite", "cause", 0.9),
    (2, 2, 4, "satellite", "attribution", 0.8),
    (3, 3, 4, "nucleus", "span", 0.8),
]


def document(edus=EDUS, nodes=NODES, name="bridge"):
    starts = accumulate((len(edu) + 1 for edu in edus), initial=0)
    keys = "first", "last", "parent", "role", "relation", "label_probability"
    return json.dumps(
        {
            "format": 1,
            "id": name,
            "text": " ".join(edus),
            "edus": [{"start": at, "end": at + len(edu)} for at, edu in zip(starts, edus, strict=False)],
            "rst": [dict(zip(keys, node, strict=True)) for node in nodes],
        }
    )


def open_file(page, name="bridge.json", contents=None):
    data = (contents or document()).encode()
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": data})


@pytest.fixture
def bridge(page):
    open_file(page)
    expect(page.locator(".edu")).to_have_text(EDUS)
    return page


def test_pasted_text_gets_the_parsers_edus_and_markup_stays_text(page, server):
    text = "We left 😀 <img src=x onerror=alert(1)> early, because it rained.\n\n</span><script>a()</script>"
    page.fill("#input", text)
    page.keyboard.press("Control+Enter")
    edus = [text[edu["start"] : edu["end"]] for edu in server.ask("/v1/parse", text).json["edus"]]
    expect(page.locator(".edu")).to_have_text(edus)
    expect(page.locator("#tree bdi")).to_have_text(edus)
    expect(page.locator("main img, main script")).to_have_count(0)


def test_a_markdown_file_is_parsed_and_read_without_markup(page):
    open_file(page, "note.md", "# Rain\n\n**Wet** &amp; cold")
    expect(page.locator("#text .heading")).to_have_text("Rain")
    expect(page.locator("#text p").last).to_have_text("Wet & cold")


def test_hover_links_text_and_tree(bridge):
    bridge.hover("#node-4 .relation")
    expect(bridge.locator(".edu.as-satellite")).to_have_text(EDUS[2:])
    expect(bridge.locator(".edu.as-nucleus")).to_have_text(EDUS[:2])
    expect(bridge.locator("#status")).to_have_text("EDUs 3–4: satellite of 1–2, cause, 90% sure")
    bridge.hover(".edu[data-number='2']")
    expect(bridge.locator("#tree .as-satellite bdi")).to_have_text([EDUS[1]])
    bridge.hover("h1")
    expect(bridge.locator(".as-satellite, .as-nucleus")).to_have_count(0)


def test_folding_shows_the_head(bridge):
    bridge.click("#node-4 .dot")
    expect(bridge.locator("#tree bdi")).to_have_text([*EDUS[:2], EDUS[3]])
    bridge.click(".edu[data-number='3']")
    expect(bridge.locator("#tree bdi")).to_have_text(EDUS)
    bridge.click("#fold")
    expect(bridge.locator("#tree .range")).to_have_text(["1–2", "3–4"])
    bridge.click("#unfold")
    expect(bridge.locator("#tree bdi")).to_have_text(EDUS)


def test_the_keyboard_does_it_all(bridge):
    steps = [("ArrowDown", 0), ("ArrowRight", 1), ("End", 6), ("ArrowLeft", 4), ("ArrowLeft", 4), ("n", 3)]
    for key, node in steps:
        bridge.keyboard.press(key)
        expect(bridge.get_by_role("tree")).to_have_attribute("aria-activedescendant", f"node-{node}")
    expect(bridge.locator("#node-4")).to_have_attribute("aria-expanded", "false")
    expect(bridge.locator(".edu.as-satellite")).to_have_text([EDUS[1]])


def test_doubtful_relations_are_marked(bridge):
    expect(bridge.locator(".relation.doubtful")).to_have_text(["↑ <i>purpose</i> 30%"])
    expect(bridge.locator("#doubtful")).to_have_text("1 doubtful")


def test_the_slider_shows_the_servers_summary(bridge, server):
    summary = server.ask("/v1/summarize?from=json&max_words=10", document()).json
    kept = [EDUS[edu["index"]] for edu in summary["edus"]]
    assert 0 < len(kept) < len(EDUS)
    bridge.press("#length", "Home")
    expect(bridge.locator(".edu:visible")).to_have_text(kept)
    expect(bridge.locator(".node:not(.omitted) bdi")).to_have_text(kept)
    bridge.press("#length", "End")
    expect(bridge.locator(".edu:visible")).to_have_text(EDUS)


def test_downloads_and_opening_a_treebank_file(bridge):
    files = {}
    for label in "rs3", "SVG":
        with bridge.expect_download() as download:
            bridge.get_by_role("button", name=label).click()
        files[download.value.suggested_filename] = download.value.path().read_text("utf-8")
    assert [segment.text for segment in ElementTree.fromstring(files["bridge.rs3"]).iter("segment")] == EDUS
    assert "<i>purpose</i>" in ElementTree.fromstring(files["bridge.svg"]).itertext()
    open_file(bridge, "again.rs3", files["bridge.rs3"])
    expect(bridge.locator("#title")).to_have_text("again · 4 EDUs")
    expect(bridge.locator(".relation")).to_have_text(["↑ <i>purpose</i>", "↑ cause", "↓ attribution"])


def test_a_file_of_several_documents(page):
    open_file(page, "two.jsonl", document() + '\n{"id": "greeting", "text": "Hello"}\n')
    page.select_option("#documents", "greeting")
    expect(page.locator(".edu")).to_have_text(["Hello"])


def test_errors_are_shown_and_lose_nothing(bridge):
    open_file(bridge, "cut.rs3", "<rst><body>")
    expect(bridge.get_by_role("alert")).to_contain_text("cut.rs3:1")
    expect(bridge.locator(".edu")).to_have_text(EDUS)
    bridge.click("#edit")
    bridge.click("#parse")
    expect(bridge.get_by_role("alert")).to_contain_text("no text")


def test_only_rows_in_view_are_drawn_of_the_deepest_tree(page):
    size, nodes = 2000, [(0, 1999, None, "root", None, None)]
    for edu in range(size - 1):
        nodes.append((edu, edu, 2 * edu, "nucleus", "span", None))
        nodes.append((edu + 1, size - 1, 2 * edu, "satellite", "elaboration", None))
    open_file(page, contents=document([f"Clause {n + 1}." for n in range(size)], nodes))
    expect(page.locator(".edu")).to_have_count(size)
    page.keyboard.press("End")
    expect(page.locator("#tree bdi").last).to_have_text("Clause 2000.")
    expect(page.locator("#tree bdi").last).to_be_in_viewport()
    expect(page.locator(".edu").last).to_be_in_viewport()
    assert page.locator(".node").count() < 100


def test_the_example(page):
    page.click("#example")
    page.locator(".edu", has_text="engineers").hover()
    expect(page.locator("#tree .as-nucleus").first).to_be_visible()
    if path := os.environ.get("DANWA_SCREENSHOT"):
        page.screenshot(path=path)


def test_the_syntax_view_shows_arcs_and_follows_an_entity(page, root):
    ferry = (root / "tests/fuzz/seeds/conllu/ferry.conllu").read_text()
    open_file(page, "ferry.conllu", ferry.replace("deep", "<b>😀"))
    page.click("#show-syntax")
    forms = ["Ann", "'s", "ferry", "sank", ".", "She", "swam", ",", "as", "it", "lay", "<b>😀", "."]
    expect(page.locator(".word .form")).to_have_text(forms)
    expect(page.locator(".sentence").first.locator(".arc text")).to_have_text(
        ["nmod:poss", "case", "nsubj", "root", "punct"]
    )
    expect(page.locator(".refers .form")).to_have_text(["Ann", "ferry", "She", "it"])
    page.hover("[data-index='9'] .form")
    expect(page.locator(".mentioned .form")).to_have_text(["Ann", "'s", "ferry", "it"])
    expect(page.locator("#status")).to_have_text(
        "it (it, PRON): nsubj of lay; one of 2 mentions of “Ann 's ferry”"
    )
    expect(page.locator(".edu.as-satellite")).to_have_text(["Ann's ferry sank."])
    page.locator("[data-index='9'] .form").dispatch_event("click")
    expect(page.locator(".pointed .form")).to_have_text("ferry")
    page.click("#show-tree")
    expect(page.locator("#tree bdi")).to_have_count(3)


def test_syntax_without_a_model_says_how_to_get_it(bridge):
    bridge.click("#show-syntax")
    expect(bridge.locator("#error")).to_contain_text("--syntax-model")
    expect(bridge.locator("#tree")).to_be_visible()


def test_pasted_text_gets_its_syntax_from_the_servers_model(tab, serve, syntax_model):
    page = tab[0].context.browser.new_page()
    page.goto(serve("--syntax-model", syntax_model).url)
    page.fill("#input", "The bus came. We left because it rained.")
    page.click("#parse")
    page.click("#show-syntax")
    expect(page.locator(".sentence").first.locator(".arc text")).to_have_text(
        ["det", "nsubj", "root", "punct"]
    )
    page.close()


def test_relations_and_meanings_come_from_the_servers_models(tab, serve, relations_model, drs_model):
    page = tab[0].context.browser.new_page()
    page.goto(serve("--relations-model", relations_model, "--drs-model", drs_model).url)
    page.fill("#input", "We left because they sang.\n\n<b>Ann</b> left.")
    page.click("#parse")
    page.click("#show-relations")
    expect(page.locator(".pair bdi")).to_have_text(["We left", "because", "they sang."])
    expect(page.locator(".sense")).to_contain_text("Explicit · Contingency.Cause.Reason")
    page.hover(".pair")
    expect(page.locator(".edu.as-satellite")).to_have_text(["because they sang."])
    page.click("#show-drs")
    expect(page.locator("#drs pre")).to_contain_text(["We left because they sang.", "<b>Ann</b> left."])
    page.locator("#drs pre").last.hover()
    expect(page.locator(".edu.as-nucleus")).to_have_text(["<b>Ann</b> left."])
    page.close()
