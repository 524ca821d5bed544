"""Make the manual's pictures from the real panels: ``python docs/screenshots.py``."""

import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser import browsers
from tests.browser.driving import Notebook, watched_page
from tests.browser.servers import serving

IMAGES = Path(__file__).parent / "images"
MARGIN = 8


def photograph(page):
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    box = page.locator(".ex-explorer").bounding_box()
    clip = {"x": box["x"] - MARGIN, "y": box["y"] - 4, "width": box["width"] + MARGIN + 4}
    clip["height"] = box["height"] + 4
    return Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGB")


def film(book):
    """Yield each frame of the README's animation, and its milliseconds."""
    book.page.get_by_role("tab", name="Causal emergence").click()
    panel = book.panel()
    panel.choose("Network", "Les Misérables")
    yield panel.settled(), 1800
    for nodes in (40, 30, 22, 16, 10):
        panel.type("Scale", nodes)
        yield panel.settled(), 700
    panel.choose("Network", "Preferential attachment")
    for alpha in (1.3, 1.5, 2, 1.2):
        panel.type("α", alpha)
        yield panel.settled(), 1500 if alpha == 1.3 else 600
    for epsilon in (0.7, 0.8, 0.93):
        panel.type("ε", epsilon)
        yield panel.settled(), 700
    panel.click("Best ε")
    book.page.get_by_role("tab", name="Graph assembly").click()
    panel = book.panel()
    for _ in range(4):
        yield panel.settled(), 1100
        panel.click("Step")


def stills(book):
    """Yield the name of each picture, once the page shows it."""
    panel = book.panel()
    panel.type("History loss", 4)
    yield "assembly", panel
    panel.type("History loss", 0)
    for name, tab in (("unusual", "Is it unusual?"), ("lineage", "Lineage")):
        panel.open(tab)
        yield name, panel
    book.page.get_by_role("tab", name="Causal emergence").click()
    panel.choose("Network", "Les Misérables")
    yield "emergence", panel
    panel.choose("Network", "Preferential attachment")
    panel.open("Across α")
    yield "across", panel
    panel.open("Spectrum")
    book.set_theme("Dark")
    yield "spectrum", panel


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as server,
        sync_playwright() as playwright,
        watched_page(browsers.launch(playwright), server, 1280, 1100) as page,
    ):
        book = Notebook(page, server, "import explorer as ex\nex.Explorer()").run_all()
        book.panel()
        frames = [(photograph(page), time) for _, time in film(book)]
        pictures, times = zip(*frames, strict=True)
        size = pictures[0].width, max(picture.height for picture in pictures)
        pictures = [ImageOps.pad(each, size, color="white", centering=(0, 0)) for each in pictures]
        pictures[0].save(
            IMAGES / "explorer.gif",
            save_all=True,
            append_images=pictures[1:],
            duration=times,
            loop=0,
        )
        for name, panel in stills(book):
            panel.settled()
            photograph(page).quantize(dither=Image.Dither.NONE).save(IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
