"""Takes the README's picture: the demo's page, while the cat eats."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "test"))
from graphs import QUIET_BROWSER, free_port, private_graph


def main() -> None:
    """Run the demo, feed the cat, and take the picture."""
    with (
        TemporaryDirectory() as folder,
        private_graph(Path(folder)) as graph,
        sync_playwright() as playwright,
    ):
        port = free_port()
        graph.emotopet("demo", "--no-browser", "--port", port)
        graph.until(lambda: "All nodes are up" in graph.output)
        chromium = shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER)
        tab = browser.new_page(viewport={"width": 1100, "height": 580})
        tab.goto(f"http://127.0.0.1:{port}")
        tab.add_style_tag(content="[role=alert] { display: none }")  # viser's note on having no GPU
        tab.get_by_role("button", name="Put down food").click()
        expect(tab.locator(".emotion")).to_have_text("happy", timeout=60_000)
        tab.screenshot(path=Path(__file__).parent / "pictures" / "demo.png")


if __name__ == "__main__":
    main()
