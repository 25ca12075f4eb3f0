import base64
import io

import numpy as np
from PIL import Image

from lessons._shared.committees import diameters, edges, outlines
from lessons._shared.regions import GRID, crossings, shading

UPRIGHT, LEVEL = 0.5 + (GRID["x1"].to_numpy() - 0.3) / 4, 0.5 + (GRID["x2"].to_numpy() + 0.7) / 4


def pixels(image):
    """(x1, x2, RGBA) of each pixel's centre, as plotly places the image."""
    png = base64.b64decode(image["source"].partition(",")[2])
    rgba = np.array(Image.open(io.BytesIO(png)).convert("RGBA"))
    down, across = (np.indices(rgba.shape[:2]) + 0.5) / len(rgba)
    return image["x"] + image["sizex"] * across, image["y"] - image["sizey"] * down, rgba


def test_each_members_outline_lies_on_its_boundary():
    x, y, rgba = pixels(outlines(edges(np.array([UPRIGHT, LEVEL]))))
    drawn = rgba[..., 3] > 0
    assert np.minimum(abs(x - 0.3), abs(y + 0.7))[drawn].max() < 0.02
    assert drawn.sum() == 2 * len(drawn) - 1


def test_shading_and_its_boundary_change_class_where_the_probability_is_a_half():
    _, y, rgba = pixels(shading(LEVEL))
    assert np.array_equal(rgba[..., 0] > rgba[..., 2], y > -0.7)  # orange above, blue below
    [line] = crossings(LEVEL)
    assert np.allclose(line[:, 1], -0.7) and np.ptp(line[:, 0]) == 2.4


def test_four_times_the_weight_is_twice_as_wide():
    assert diameters(np.array([1, 4, 16])).tolist() == [6, 12, 24]
