"""The HTML report and the badge, in headless Chromium."""

import os
from collections.abc import Iterator
from typing import Literal

import pytest
from conftest import HOSTILE, NODE_MODULES, Project
from playwright.sync_api import Browser, Page, expect, sync_playwright

expect.set_options(timeout=30_000)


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
        assert seen == [url]


def test_every_claim_is_labelled_in_its_document(page: Page, project: Project) -> None:
    for claim in project.receipt()["claims"]:
        label = page.locator(f"article a[href='#claim-{claim['id']}']")
        expect(label).to_contain_text(claim["status"])
    expect(page.locator("mark[data-for=claim-passes]")).to_have_text("PASSIt prints hello.")
    expect(page.locator("mark[data-for=claim-bare]")).to_contain_text("uncontrolled")
    expect(page.locator("nav a").first).to_contain_text("2/10 · 20%")


def test_a_click_shows_checks_controls_and_output(page: Page) -> None:
    panel = page.locator(".panel:visible")
    page.click("mark[data-for=claim-passes]")
    expect(panel).to_contain_text("caught")
    page.click("mark[data-for=claim-fails]")
    expect(panel.locator("tr[data-status=fail]")).to_contain_text("goodbye")
    expect(panel.locator("pre").last).to_contain_text(HOSTILE)
    page.click("#failures a[href='#claim-stale']")
    expect(panel.locator("del, ins")).to_have_text(["3", "5"])


def test_filters(page: Page) -> None:
    labels = page.locator("mark > .label:visible")
    page.click("#filters [data-status=fail]")
    expect(labels).to_have_text(["FAIL", "FAIL"])
    page.fill("#search", "인사")
    expect(page.locator("article:visible")).to_have_count(1)
    page.fill("#search", "")
    page.click("#filters [data-status=fail]")
    expect(labels.first).to_have_text("PASS")


def test_the_keyboard_is_enough(page: Page) -> None:
    panel = page.locator(".panel:visible")
    for key, claim in [("j", "passes"), ("j", "bare"), ("k", "passes"), ("k", "korean")]:
        page.keyboard.press(key)
        expect(panel).to_have_id(f"claim-{claim}")
    page.keyboard.press("Escape")
    expect(panel).to_have_count(0)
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
        expect(page.locator("text").last).to_contain_text("failing, 2/11 verified")
