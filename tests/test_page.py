"""The web page, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from serving import serving

SENTENCE = "The plot is thin, but the acting is wonderful."


@pytest.fixture
def tab(page, server):
    faults, requests = [], []
    page.on("pageerror", lambda fault: faults.append(fault))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(server.url)
    expect(page.locator("#phrase")).to_have_text(SENTENCE)
    yield page
    assert not [fault for fault in faults if fault.name != "Error"]  # a plain one is a message
    assert all(url.startswith(("http://127.0.0.1:", "blob:")) for url in requests)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8")


def load_file(page, name, content):
    page.get_by_role("button", name="Correct").click()
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": content})


def test_typing_pointing_and_exporting(tab, analyzer, command):
    text = "🍕 Superb crust, rude staff."
    tab.fill("#text", text)
    phrases = analyzer(text).sentences[0].phrases
    expect(tab.get_by_role("treeitem")).to_have_count(len(phrases))
    for index in 1, len(phrases) - 2:
        tab.hover(f"#node-{index}")
        expect(tab.locator("#sentence mark")).to_have_text(phrases[index].text)
        expect(tab.locator(".word.lit")).to_have_text(phrases[index].words)
        shown = [f"{int(100 * share + 0.5)}%" for share in phrases[index].probabilities]
        expect(tab.locator("#classes output")).to_have_text(shown)
    expect(tab.locator("#sentence")).to_have_text(text)
    assert downloaded(tab, "Export SVG") == command("analyze", text, "--format", "svg")
    assert downloaded(tab, "Export brackets") == command("analyze", text, "--format", "brackets")
    tab.fill("#text", "")
    expect(tab.locator("#viewer")).to_be_hidden()


def test_the_keyboard_moves_and_folds(tab, analyzer):
    phrases = analyzer(SENTENCE).sentences[0].phrases
    tab.locator("#export-brackets").focus()
    for key in "Tab", "ArrowDown":
        tab.keyboard.press(key)
    expect(tab.locator("#phrase")).to_have_text(phrases[1].text)
    tab.keyboard.press("Enter")
    expect(tab.get_by_role("treeitem")).to_have_count(len(phrases) - 2 * len(phrases[1].words) + 2)
    expect(tab.locator(".word").first).to_contain_text("The plot is")
    tab.keyboard.press("ArrowDown")
    expect(tab.locator("#phrase")).to_have_text(phrases[0].children[1].text)
    tab.dblclick("#node-1")
    expect(tab.get_by_role("treeitem")).to_have_count(len(phrases))


def test_a_long_review_shows_each_sentence_a_click_away(tab):
    tab.fill("#text", "The bed was awful. " * 40 + "We loved the pool! It is in Rome.")
    expect(tab.locator("#review span")).to_have_count(42)
    tab.locator("#review").get_by_text("We loved the pool!").click()
    expect(tab.locator("#phrase")).to_have_text("We loved the pool!")
    tab.keyboard.press("ArrowRight")
    expect(tab.locator("#phrase")).to_have_text("It is in Rome.")


def test_markup_stays_text(tab):
    text = '<img src=x onerror="alert(1)"> is <b>bad</b>'
    tab.fill("#text", f"Fine. {text}".replace("<img", "So <img"))
    expect(tab.locator("#sentence")).to_have_text(f"So {text}")
    load_file(tab, "a.txt", text.encode())
    expect(tab.locator("#sentence")).to_have_text(text)
    expect(tab.locator("main img, main b")).to_have_count(0)


def test_a_phone_in_the_dark(browser, server):
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    with browser.new_page(color_scheme="dark", **phone) as page:
        page.goto(server.url)
        page.tap("#node-1")
        page.get_by_role("button", name="very negative").first.tap()
        expect(page.locator(".mine")).to_have_id("node-1")
        expect(page.locator("body")).to_have_css("background-color", "rgb(21, 23, 26)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_file_comes_least_certain_first(tab, analyzer):
    texts = ["It is on a shelf.", "Odd, but there you go.", "Utterly dreadful café."]
    load_file(tab, "a.CSV", "\n".join(["id;text", *(f"1;{t}" for t in texts * 2)]).encode("cp1252"))
    for text in sorted(texts, key=lambda text: max(analyzer(text).probabilities)):
        expect(tab.locator("#sentence")).to_have_text(text)
        tab.keyboard.press("n")
    expect(tab.locator("#place")).to_contain_text("3 of 3")
    load_file(tab, "b.csv", b"a,b\nsome words,more words\n")
    expect(tab.get_by_role("alert")).to_contain_text("could be in 'a', 'b'")
    tab.fill("#column", "b")
    tab.keyboard.press("Enter")
    expect(tab.locator("#sentence")).to_have_text("more words")


def test_correct_download_adapt_and_serve(tab, command, analyzer, tmp_path):
    texts = "The torque is zorpish (again).", "A zorpish chassis."
    assert "very negative" not in {analyzer(text).label for text in texts}
    load_file(tab, "texts.txt", "\n".join(texts).encode())
    expect(tab.locator("#place")).to_contain_text("1 of 2")
    expect(tab.locator("#tree")).to_be_focused()
    for key in "1", "n", "1", "ArrowDown", "5":
        tab.keyboard.press(key)
    expect(tab.locator(".mine")).to_have_count(2)
    tab.reload()
    expect(tab.locator(".mine")).to_have_count(2)
    tab.keyboard.press("Control+z")
    expect(tab.locator(".mine")).to_have_count(1)

    treebank = downloaded(tab, "Download treebank")
    assert [label for label in re.findall(r"\((\S+)", treebank) if label != "-1"] == ["0", "0"]
    (tmp_path / "corrections.ptb").write_text(treebank, encoding="utf-8")
    command("adapt", tmp_path / "corrections.ptb", "-o", tmp_path / "model")
    with serving("--model", tmp_path / "model") as adapted:
        tab.goto(adapted.url)
        for text in texts:
            tab.fill("#text", text)
            expect(tab.locator("#phrase")).to_have_text(text)
            expect(tab.locator("#verdict")).to_contain_text("very negative")
