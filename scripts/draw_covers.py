"""Draw each lesson's cover.webp, from one plot of one of its panels, with no axes or words.

python -m scripts.draw_covers SITE       a site that has every lesson
"""

import io
import shutil
import sys
from base64 import b64decode
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from rolab.course.edition import COVER
from rolab.plots.theme import GREY, INK
from tests.browser.site import offline_page, skip_guesses, started
from tests.lessons.running import SYLLABUS

PLOTS = {  # the panel's title, and which of its plots, from 1
    "00": ("One cut", 2),
    "01": ("One curve for each class", 1),
    "01b": ("A hundred test sets", 1),
    "01c": ("The strongest evidence", 1),
    "01d": ("Your logistic regression", 1),
    "02": ("Your code on pinwheel", 3),
    "03": ("Your code on moons", 2),
    "04": ("Wrong labels", 1),
    "04b": ("Decorate's artificial rows", 1),
    "04c": ("Fit what is left over", 2),
    "05": ("Kappa-error clouds", 1),
    "05b": ("Oracles inside oracles", 1),
    "06": ("Where a mean gain comes from", 1),
    "06b": ("Could a coin have done it?", 1),
    "06c": ("Modelling the correlations", 1),
    "07": ("A curve in place of the bars", 1),
    "07b": ("The same experiment, twenty times", 1),
    "07c": ("Two small tables from one", 1),
    "08": ("Your table", 1),
    "09": ("Would the sign test notice?", 1),
}
# Grey, in place of ink, shows on a light page and on a dark one.
DRAW = """async (plot, [number, ink, grey]) => {
    const recolour = (key, part) => (part === ink ? grey : part);
    const [data, layout] = JSON.parse(JSON.stringify([plot.data, plot.layout], recolour));
    const isOurs = ref => (parseInt((ref ?? "x").slice(1)) || 1) === number;
    const images = layout.images?.filter(({xref}) => isOurs(xref)) ?? [];
    const margin = images.length ? 0 : 22;
    const bare = {
        template: layout.template, barmode: layout.barmode, bargap: layout.bargap, images,
        shapes: layout.shapes?.filter(({xref}) => isOurs(xref)),
        showlegend: false,
        margin: {l: margin, r: margin, t: margin, b: margin},
    };
    for (const name of ["xaxis", "yaxis"].map(name => name + (number > 1 ? number : ""))) {
        const {range: whole, type, scaleanchor} = layout[name];
        const range = scaleanchor ? whole.map(end => end * 2 / 3) : whole; // a square is cropped
        const hasBars = name[0] === "y" && data[0].type === "bar" && !data[0].orientation;
        bare[name] = {type, visible: false, ...(hasBars ? {} : {range})};
    }
    const figure = {data: data.filter(({xaxis}) => isOurs(xaxis)), layout: bare};
    return Plotly.toImage(figure, {scale: 2, width: 420, height: 280});
}"""

if __name__ == "__main__":
    with sync_playwright() as play:
        browser = play.chromium.launch(executable_path=shutil.which("chromium"))
        with offline_page(browser) as page:
            for number, (title, plot) in PLOTS.items():
                lesson = SYLLABUS.called(number)
                page.goto(Path(sys.argv[1], "notebooks", f"{lesson.name}.html").resolve().as_uri())
                skip_guesses(page)
                panel = started(page.locator("[data-recording]", has_text=title).first)
                address = panel.locator(".rolab-plot").evaluate(DRAW, [plot, INK, GREY])
                picture = Image.open(io.BytesIO(b64decode(address.partition(",")[2])))
                picture.save(lesson.folder / COVER, quality=80, alpha_quality=80)
