"""The HTML report and the badge, in headless Chromium."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import pytest
from conftest import DOCANARY, HOSTILE, NODE_MODULES, Project
from playwright.sync_api import Browser, Page, expect, sync_playwright

expect.set_options(timeout=30_000)

SCANNED = {
    "docanary.yaml": "version: 2\nextractor: off\nscan: true\nsubjects: {greet: {path: bin/greet}}",
    "bin/greet": r"""#!/bin/sh
case ${1:-} in
--help) printf 'Usage: greet [options]\n  --loud   Shout\n  --quiet  Do not shout\n' ;;
--loud) echo HELLO ;;
--quiet | '') touch greeted; echo hello ;;
*) echo "unknown option: $1" >&2; exit 2 ;;
esac
""",
    "README.md": """# Greeter

It shouts with `greet --loud`, and not with `greet --quiet`.

It leaves no file.

```sh
greet --quite
```
""",
    "claims/readme.yaml": """
doc: README.md
claims:
  - id: loud
    text: It shouts with `greet --loud`, and not with `greet --quiet`.
    canaries: [greet]
    indifferent: {--quiet: it is the default}
  - {id: leaves, text: It leaves no file., canaries: [leaves]}
""",
    "canaries/greet.yaml": """
steps: [{run: greet --loud, stdout: HELLO}, {run: greet --quiet, stdout: hello}]
""",
    "canaries/leaves.yaml": "steps: [{observe: {writes: {only: []}}, during: [{run: greet}]}]",
}


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=os.environ["CHROMIUM"])


@pytest.fixture(scope="module")
def url(project: Project) -> str:
    file = project.path / ".docanary/report.html"
    file.write_text(project.report("html"))
    return file.as_uri()


@pytest.fixture
def page(browser: Browser, url: str) -> Iterator[Page]:
    """Fails a test during which the page threw, raised a dialog or asked for another file."""
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        seen: list[str] = []
        page.on("pageerror", lambda error: seen.append(error.message))
        page.on("dialog", lambda dialog: seen.append(dialog.message))
        page.on("request", lambda request: seen.append(request.url))
        page.goto(url)
        yield page
        assert {address.split("#")[0] for address in seen} == {url}


def test_every_claim_is_labelled_in_its_document(page: Page, project: Project) -> None:
    for claim in project.receipt()["claims"]:
        labels = page.locator(f"article a[href='#claim-{claim['id']}']")
        expect(labels.filter(has_text=claim["status"])).to_have_count(1)
    expect(page.locator("mark[data-for=claim-passes]")).to_have_text("PASSIt prints hello.")
    expect(page.locator("mark[data-for=claim-bare]")).to_contain_text("uncontrolled")
    expect(page.locator("nav a").first).to_contain_text("2/11 · 18%")


def test_a_click_shows_checks_controls_and_output(page: Page) -> None:
    panel = page.locator(".panel:visible")
    page.click("mark[data-for=claim-passes]")
    expect(panel).to_contain_text("caught")
    page.click("mark[data-for=claim-fails]")
    expect(panel.locator("tr[data-status=fail]")).to_contain_text("goodbye")
    expect(panel.locator("pre").last).to_contain_text(HOSTILE)
    page.click("#list a[href='#claim-stale']")
    expect(panel.locator("del, ins")).to_have_text(["3", "5"])


def test_a_filter_lists_sentence_place_and_reason_and_prints(page: Page) -> None:
    page.click("#filters [data-status=not-run]")
    page.click("#filters [data-status=not-inspected]")
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        rows = page.locator("#list li:visible")
        expect(rows.locator(".said")).to_have_text(["It whistles.", "It waves."])
        expect(rows.locator(".reason")).to_have_text(["needs a speaker", HOSTILE])
        expect(rows.first).to_contain_text("README.md:7")
        expect(page.locator("article:visible")).to_have_count(0)
    page.emulate_media(media="screen")
    page.click("#clear")
    expect(page.locator("article:visible")).to_have_count(2)


@pytest.mark.parametrize(
    ("typed", "found", "hits"),
    [
        ("인사", ["korean"], ["인사"]),
        ("speaker  WHISTLES", ["planned"], ["whistles", "speaker"]),
        ("farewell", ["words"], ["farewell"]),
        ("[b](c)", ["unseen"], ["[b](c)"]),
        ("each control", [], []),
    ],
)
def test_a_search_finds_the_projects_words_and_none_of_the_pages(
    page: Page, typed: str, found: list[str], hits: list[str]
) -> None:
    page.fill("#search", typed)
    expect(page.locator("#shown")).to_contain_text(f"{len(found)} of ")
    links = page.locator("#list a:visible").all()
    assert [link.get_attribute("href") for link in links] == [f"#claim-{id}" for id in found]
    expect(page.locator(".hit:visible")).to_have_text(hits)


def test_the_failures_are_counted_and_there_is_a_way_back(page: Page) -> None:
    rows = page.locator("#list li:visible")
    expect(page.locator("#shown")).to_have_text(f"What fails the gate: {rows.count()}")
    expect(rows.locator(".reason")).to_have_count(rows.count())
    page.click("#list a[href='#claim-korean']")
    page.get_by_role("button", name="Show in the document").click()
    expect(page.locator("mark[data-for=claim-korean]")).to_be_in_viewport()
    page.get_by_role("button", name="Back to the list").click()
    expect(page.locator("#list a[href='#claim-korean']")).to_be_focused()
    expect(page.locator(":focus")).to_be_in_viewport()


def test_only_the_failing_row_is_marked_and_its_run_comes_first(page: Page) -> None:
    failing = page.locator("mark[data-for=claim-words][data-status=fail]")
    expect(failing).to_have_text(["FAILwelcome", "yes"])
    expect(page.locator("th mark")).to_have_count(0)
    failing.last.click()
    expect(page.locator("#claim-words dl")).to_contain_text("row `welcome | yes`")
    expect(page.locator("#claim-words > details > summary").first).to_contain_text("welcome")


def test_every_panel_says_what_it_means_and_what_to_do(page: Page) -> None:
    for panel in page.locator(".panel").all():
        page.evaluate("id => location.hash = id", panel.get_attribute("id"))
        for term in ("means", "to do"):
            expect(panel.locator(f"dt:text-is('{term}') + dd")).not_to_be_empty()


def test_a_rewording_is_one_finding(page: Page) -> None:
    expect(page.locator("#list [data-status=unclaimed]")).not_to_contain_text(["last 5"])
    expect(page.locator("#list [data-status=unclaimed]")).to_contain_text(["Except on Windows."])


def test_one_tab_leads_to_the_first_failure(page: Page) -> None:
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#list a:visible").first).to_be_focused()


def test_the_link_and_the_command_can_be_copied(page: Page, url: str) -> None:
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("mark[data-for=claim-fails]")
    for button, copied in [
        ("Copy link", f"{url}#claim-fails"),
        ("Copy rerun command", "docanary verify fails"),
    ]:
        page.get_by_role("button", name=button).click()
        expect(page.locator(".actions [role=status]")).to_have_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()") == copied


def test_a_link_to_a_claim_that_is_gone_says_so(page: Page, url: str) -> None:
    page.goto(f"{url}#claim-long%2Fgone")
    expect(page.get_by_role("alert")).to_contain_text("long/gone")
    page.click("mark[data-for=claim-fails]")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_on_a_phone_a_reload_keeps_the_search_and_the_open_claim(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 640})
    page.fill("#search", "인사")
    page.click("#list a:visible")
    page.reload()
    expect(page.locator("#search")).to_have_value("인사")
    expect(page.locator(".panel:visible")).to_have_id("claim-korean")
    expect(page.locator("#list a.selected")).to_be_in_viewport()
    expect(page.locator("article:visible")).to_have_count(0)


def test_the_keyboard_is_enough(page: Page) -> None:
    panel = page.locator(".panel:visible")
    for key, claim in [("j", "passes"), ("j", "bare"), ("k", "passes"), ("k", "korean")]:
        page.keyboard.press(key)
        expect(panel).to_have_id(f"claim-{claim}")
    page.keyboard.press("Escape")
    expect(panel).to_have_count(0)
    expect(page.locator(":focus")).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(panel).to_have_id("claim-korean")
    page.keyboard.type("/speaker\n")
    expect(panel).to_have_id("claim-planned")


def test_a_phone_needs_no_sideways_scrolling(page: Page) -> None:
    page.set_viewport_size({"width": 320, "height": 640})
    page.click("mark[data-for=claim-fails]")
    expect(page.locator(".panel:visible h2")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.click(".close:visible")
    expect(page.locator(".panel:visible")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_violation(page: Page, scheme: Literal["light", "dark"]) -> None:
    page.emulate_media(color_scheme=scheme)
    page.click("mark[data-for=claim-fails]")
    page.add_script_tag(path=NODE_MODULES / "axe-core/axe.min.js")
    found = page.evaluate("axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']})")
    assert [(it["id"], it["nodes"][0]["html"]) for it in found["violations"]] == []


def test_the_theme_follows_the_system_and_the_switch(page: Page) -> None:
    def background() -> object:
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.click("#theme")
    assert background() == light
    page.reload()
    assert background() == light


def test_it_can_be_read_without_scripts(browser: Browser, url: str) -> None:
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(url)
        page.click("mark[data-for=claim-fails] a")
        expect(page.locator("#claim-fails")).to_be_visible()


def test_the_badge_is_an_image(browser: Browser, project: Project) -> None:
    file = project.path / ".docanary/badge.svg"
    file.write_text(project.report("badge"))
    with browser.new_page() as page:
        page.goto(file.as_uri())
        expect(page.locator("parsererror")).to_have_count(0)
        expect(page.locator("text").last).to_contain_text("failing, 2/12 verified")


def test_a_scans_checks_and_an_observed_attempt_explain_themselves(
    browser: Browser, tmp_path: Path
) -> None:
    project = Project.greeter(tmp_path)
    for name, text in SCANNED.items():
        (project.path / name).write_text(text)
    project.run(DOCANARY, "verify", "--report", "html=.docanary/report.html")
    if not all(project.receipt()["boundaries"].values()):
        pytest.skip("a scan takes the sandbox's boundaries")
    with browser.new_page() as page:
        page.goto((project.path / ".docanary/report.html").as_uri())
        panel = page.locator(".panel:visible")
        expect(page.locator("h1").first).to_have_text("1 of 2 claims verified")
        expect(page.locator("#filters [data-status]")).to_have_text(
            ["1 PASS", "1 FAIL", "2 scan PASS", "1 scan FAIL"]
        )
        page.click("#list [data-status=scan-fail] a")
        expect(panel.locator("pre")).to_have_text("$ greet --quite unknown option: --quite")
        page.click("#list a[href='#claim-leaves']")
        expect(panel.locator("tr[data-status=fail]")).to_contain_text("greeted by touch")
        page.click("mark[data-for=claim-loud] >> nth=0")
        expect(panel).to_contain_text("--quiet: it is the default")
        expect(panel.locator("li", has_text="--loud").last).to_contain_text("caught")
