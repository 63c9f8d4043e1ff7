"""The page in Chromium. Without one these are skipped, unless REQUIRE_CHROMIUM is set."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1920, "height": 1080}}
MARKUP = "<img src=x onerror=document.title=1></text><script>document.title=1</script>"

pytestmark = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("REQUIRE_CHROMIUM")), reason="Chromium is not installed"
)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM
    with sync_playwright() as playwright:
        no_lookups = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[no_lookups])


@pytest.fixture
def visit(browser):
    """Opens a page, and insists that it throws nothing and asks for nothing from elsewhere."""
    faults = []

    def open_page(address, device=TV):
        page = browser.new_page(**device)
        page.on("pageerror", faults.append)
        page.on("request", lambda one: one.url.startswith(address) or faults.append(one.url))
        page.on("console", lambda one: "Security Policy" in one.text and faults.append(one.text))
        page.goto(address)
        expect(page.locator("#map #the-party")).to_be_attached()
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert faults == []


def view_box(page):
    return [float(number) for number in page.locator("#map").get_attribute("viewBox").split()]


@pytest.mark.parametrize("device", [PHONE, TV], ids=["phone", "tv"])
def test_it_follows_the_game_and_shows_a_long_card_whole(fen, serve, visit, device):
    text = "The bell tolls on under the black water. " * 60 + "Then it stops."
    played = fen(f'[[events]]\nday = 2\ntext = "{text}"\nnote = "SECRET bell"')
    page = visit(serve(played.folder).address, device)
    expect(page.locator("#party")).to_contain_text("12/12 hp")
    played.do("set hp.Bryn=-5")
    played.do("rest")
    expect(page.locator("#cards")).to_contain_text(text)
    assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
    if device is TV:
        expect(page.locator("#cards")).to_be_in_viewport(ratio=1)
    tabs = {"Threads": "Raise the bell.", "Places": "Eel Stair", "Journal": "Then it stops."}
    for tab, words in tabs.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_role("tabpanel")).to_contain_text(words)
    played.do("fight creature=wolf number=2")
    expect(page.locator("#fight .foe")).to_have_count(2)
    expect(page.locator("#fight")).to_be_in_viewport()
    assert "SECRET" not in page.content()


def test_the_map_pans_zooms_and_goes_back_to_the_party(fen, serve, visit):
    page = visit(serve(fen().folder).address)
    first = view_box(page)
    page.mouse.move(600, 500)
    page.mouse.down()
    page.mouse.move(400, 500)
    page.mouse.up()
    assert view_box(page)[0] > first[0]
    page.get_by_label("Zoom in").click()
    assert view_box(page)[2] == pytest.approx(first[2] / 1.4)
    page.get_by_label("Follow the party").click()
    assert view_box(page) == first


def test_two_fingers_zoom(fen, serve, visit):
    page = visit(serve(fen().folder).address, PHONE)
    first, touch = view_box(page), page.context.new_cdp_session(page)
    for kind, x in (("touchStart", 150), ("touchMove", 200)):
        fingers = [{"x": 100, "y": 250, "id": 0}, {"x": x, "y": 250, "id": 1}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert view_box(page)[2] == pytest.approx(first[2] / 2)


def test_it_recovers_from_a_dropped_connection(fen, serve, visit):
    played = fen()
    server = serve(played.folder)
    page = visit(server.address)
    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    played.do("rest")
    serve(played.folder, urlsplit(server.address).port)
    expect(page.locator("#heading")).to_contain_text("Day 2")
    expect(page.locator("#offline")).to_be_hidden()


def test_users_text_stays_text(fen, serve, visit):
    words = dict.fromkeys(("Fen", "Eel Stair"), MARKUP) | {"Bryn": "<b>Bryn"}
    played = fen(f'[[events]]\nday = 2\ntext = "{MARKUP}"', **words)
    played.do("rest")
    page = visit(serve(played.folder).address)
    for part in ("heading", "cards", "places", "journal"):
        expect(page.locator(f"#{part}")).to_contain_text(MARKUP)
    expect(page.locator("#party")).to_contain_text("<b>Bryn")
    expect(page.locator("#map")).to_contain_text("<img")
    assert page.locator("body img, body script, body image").count() == 0
    assert page.title() == MARKUP
