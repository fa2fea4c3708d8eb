"""The page, in a real browser."""

import re
import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest
from graphs import PATIENCE_S, QUIET_BROWSER, free_port, needs_ros
from playwright.sync_api import expect, sync_playwright
from stories import Story

from emotopet.web.page import Page
from emotopet.wire import topics

expect.set_options(timeout=PATIENCE_S * 1000)


@pytest.fixture
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET_BROWSER
        )
        page = browser.new_page(viewport={"width": 900, "height": 600})
        page.set_default_timeout(PATIENCE_S * 1000)
        yield page
        browser.close()


def view(tab):
    shot = tab.screenshot(clip={"x": 0, "y": 100, "width": 500, "height": 400})
    return cv2.imdecode(np.frombuffer(shot, np.uint8), cv2.IMREAD_COLOR).astype(int)


@needs_ros
def test_in_the_demo_the_view_moves_and_the_buttons_reach_the_cat(graph, tab):
    port, requests = free_port(), []
    tab.on("request", lambda request: requests.append(request.url))
    demo = graph.emotopet("demo", "--no-browser", "--port", port)
    graph.until(lambda: "All nodes are up" in graph.output)
    markers, words = graph.collect(topics.MARKERS), graph.collect(topics.UTTERANCES)
    tab.goto(f"http://127.0.0.1:{port}")
    expect(tab.locator(".behavior")).to_have_text("wander")
    graph.until(lambda: view(tab).mean() > 80)
    first = view(tab)
    graph.until(lambda: (np.abs(view(tab) - first).max(axis=2) > 40).sum() > 500)

    tab.get_by_role("button", name="Put down food").click()
    expect(tab.locator(".behavior")).to_have_text("eat")
    graph.until(lambda: markers and markers[-1].markers)
    expect(tab.locator(".level", has_text="hunger")).to_have_text(re.compile(r"0\.[012]"))

    tab.get_by_role("button", name="Call").click()
    assert graph.until(lambda: words)[0].phrase == "Kitty"
    graph.until(lambda: "Kitty: answer" in graph.output)
    tab.get_by_role("button", name="Clap").click()
    graph.until(lambda: "Kitty: flee. Startled by a bang" in graph.output)

    assert all(url.startswith((f"http://127.0.0.1:{port}/", "data:", "blob:")) for url in requests)
    assert graph.interrupt(demo) == (0, [])
    assert "Traceback" not in graph.output


def test_names_and_problems_stay_text(tab):
    name = "<img src=x> {1+1} **A**"
    page = Page(free_port(), print)
    page.show_pets([replace(Story().pet, name=name)], 0)
    page.show_problem("/node", "<b>broken</b>")
    tab.goto(page.address)
    expect(tab.locator(".pet h2")).to_have_text(name)
    expect(tab.locator(".problem")).to_have_text("/node: <b>broken</b>")
    page.show_problem("/node", None)
    expect(tab.locator(".problem")).to_have_count(0)
    page.close()


def test_a_taken_port_gives_way_to_the_next():
    first = Page(free_port(), print)
    second = Page(first.port, print)
    assert second.port > first.port
    first.close()
    second.close()
