import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import sync_playwright

from summarizer import Document

MARKUP = (
    "The <img src=x onerror=alert(1)> gate is *shut*, see [this](http://a.example) &amp; `that`."
)
TITLE = "</title><script>document.title='run'</script> **bold**"
QUERY = "gate <b>bold</b> _why_"


@pytest.fixture(scope="module")
def hostile(model):
    return model.summarize(Document(MARKUP, id="<i>id</i>", title=TITLE), QUERY, explain=True)


@pytest.fixture(scope="module")
def browser(chromium):
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def open_page(browser, tmp_path):
    def open_summary(summary, **options):
        (tmp_path / "report.html").write_text(summary.to_html(), "utf-8")
        page, requests = browser.new_page(**options), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        assert requests == [page.url]
        return page

    return open_summary


def background(locator):
    return locator.evaluate("element => getComputedStyle(element).backgroundColor")


@pytest.mark.parametrize("width", [1200, 360])
def test_a_click_shows_the_sentence_in_its_document(open_page, model, reports, width):
    summary = model.summarize(reports, "What delayed the bridge?", explain=True)
    page = open_page(summary, viewport={"width": width, "height": 640})
    page.locator("a.sentence").last.click()
    mark = page.locator("mark:target")
    assert mark.inner_text() == summary.sentences[-1].text
    assert 0 <= mark.bounding_box()["y"] < 640
    assert background(mark) != background(page.locator("mark:not(:target)").first)
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_keyboard_goes_there_and_back(open_page, model, reports):
    summary = model.summarize(reports, "What delayed the bridge?")
    page = open_page(summary)
    page.locator("a.sentence").first.focus()
    page.keyboard.press("Enter")
    assert page.locator("mark:focus").inner_text() == summary.sentences[0].text
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert summary.sentences[0].text in page.locator("li:focus").inner_text()


def test_dark_mode_is_dark_but_prints_light(open_page, hostile):
    page = open_page(hostile, color_scheme="dark")
    assert background(page.locator("body")) == "rgb(28, 32, 38)"
    page.emulate_media(media="print")
    assert background(page.locator("body")) == "rgb(255, 255, 255)"


def test_markup_is_shown_as_text(open_page, hostile):
    page = open_page(hostile)
    assert page.locator("script, img, i, b").count() == 0
    assert page.locator("mark").inner_text() == MARKUP
    assert page.locator("main .number").inner_text() == "1"
    assert page.title() == QUERY
    assert TITLE in page.locator("h2").inner_text()


def test_the_page_stays_light_for_a_huge_pile(model):
    text = "".join(f"Crate {n} of apples reached the barn on time.\n\n" for n in range(20_000))
    assert len(model.summarize([text, text[9:]], "apples", explain=True).to_html()) < 100_000


def test_markdown_keeps_text_as_text(hostile):
    # Without the footnote marks, which plain CommonMark would read as links.
    source = hostile.to_markdown().replace("[^1]", "")
    inline = [token.children for token in MarkdownIt().parse(source) if token.children]
    assert {child.type for children in inline for child in children} == {"text"}
    shown = " ".join(child.content for children in inline for child in children)
    assert all(text in shown for text in (MARKUP, TITLE, QUERY))


def test_markdown_cites_page_and_speaker(model):
    talk = Document("Chair: We begin.\f\nClerk: I mended the gate.\f", id="talk.pdf", title="May")
    markdown = model.summarize(talk, "gate", sentences=1).to_markdown()
    assert "**Clerk:** I mended the gate.[^1]" in markdown
    assert "[^1]: talk.pdf, “May”, page 2, Clerk" in markdown


def test_a_notebook_shows_sources_and_no_markup(hostile):
    shown = hostile._repr_html_()
    assert "&lt;i&gt;id&lt;/i&gt;" in shown
    assert "<img" not in shown
