"""Studies as files for print. Kaleido drives a browser to draw them."""

import io
import re
from copy import deepcopy
from xml.etree import ElementTree

import pytest
from PIL import Image

import explorer as ex
from explorer.plotting.subplots import Subplots


@pytest.fixture
def study(browser):
    figure = Subplots(3, columns=3)
    for cell in range(3):
        figure.axes(cell, {"title": {"text": "Step"}}, {"title": {"text": "Bits"}, "type": "log"})
        figure.heading(cell, f"<b>{cell}</b> p < 0.01", font={"size": 6})
        figure.add(cell, f"Curve {cell}", {"x": [1, 2, 3], "y": [0.1, 2, 5]})
    return ex.Study(None, figure.spec)


def written(study, format):
    ex.write_picture(study, file := io.BytesIO(), format=format, width="86mm")
    return file.getvalue()


def test_a_narrow_study_is_stacked_in_text_of_seven_points(study):
    before = deepcopy(study.spec)
    svg = ElementTree.fromstring(written(study, "svg"))
    texts = [text for text in svg.iterfind(".//{*}text") if "".join(text.itertext())]
    assert svg.get("width") == "325"
    assert {"0 p < 0.01", "Curve 2"} <= {"".join(text.itertext()) for text in texts}
    sizes = [float(re.search(r"font-size: ([\d.]+)px", text.get("style"))[1]) for text in texts]
    assert 0.75 * min(sizes) >= 7
    steps = [text for text in texts if text.text == "Step"]
    assert len({text.get("x") for text in steps}) == 1 < len({text.get("y") for text in steps})
    assert study.spec == before


def test_a_pdf_and_a_png_have_the_width(study):
    pdf, png = written(study, "pdf"), Image.open(io.BytesIO(written(study, "png")))
    points = float(re.search(rb"/MediaBox \[0 0 (\S+)", pdf)[1])
    assert 25.4 * points / 72 == pytest.approx(86, abs=0.3) and b"/FontFile2" in pdf
    assert 25.4 * png.width / png.info["dpi"][0] == pytest.approx(86, abs=0.3)
