import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from ssrdesk.engines.context import pixels
from ssrdesk.engines.context.pixels import Texture

Y, X = np.indices((81, 81), np.float32) - 40


def texture_at_centre(brightness):
    return pixels.texture_features(brightness.astype(np.float32))[40, 40]


def test_colour_is_the_mean_of_the_neighbourhood():
    rgb = np.random.default_rng(0).random((20, 20, 3))
    assert pixels.colour_features(rgb)[10, 12] == pytest.approx(rgb[6:15, 8:17].mean(axis=(0, 1)))


def test_a_ramp_is_one_sided_with_a_contrast_of_twice_its_slope():
    assert texture_at_centre(0.003 * X + 0.004 * Y) == pytest.approx([1, 2 * 0.005, 1], abs=1e-4)


def test_eigensystem_of_a_known_matrix():
    assert pixels.eigensystem(np.float64(2), np.float64(1), np.float64(2)) == pytest.approx((3, 1, np.pi / 4))


def test_anisotropy_compares_the_energy_of_two_directions():
    assert texture_at_centre(0.2 * np.sin(X / 2) + 0.1 * np.sin(Y / 2))[0] == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize("eighths", [0, 1, 4, -3])
def test_flow_or_edge_equals_the_two_sums_taken_apart(eighths):
    dx, dy = np.random.default_rng(0).normal(0.3, 1, (2, 30, 30))
    angle = eighths * np.pi / 8
    along = np.cos(angle) * dx + np.sin(angle) * dy
    sides = [ndimage.gaussian_filter(np.maximum(s * along, 0), pixels.SIGMA, truncate=3) for s in (1, -1)]
    expected = 1 - np.minimum(*sides) / np.maximum(*sides)
    assert pixels.flow_or_edge(dx, dy, np.full(dx.shape, angle)) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("brightness", "texture"),
    [
        (0 * X, Texture.LOW_CONTRAST),
        (X > 0, Texture.EDGE),
        (np.sin((X + Y) / 2), Texture.FLOW_0),
        (np.sin(X / 2) * np.sin(Y / 2), Texture.TWO_D_0),
    ],
)
def test_the_patterns_of_figure_2(brightness, texture):
    assert pixels.texture_classes(np.r_[0, 0, 0, texture_at_centre(brightness)]) == texture


@pytest.mark.parametrize(
    ("anisotropy", "contrast", "flow_or_edge", "texture"),
    [
        (1, 0.01, 1, Texture.LOW_CONTRAST),
        (0.24, 0.011, 1, Texture.TWO_D_0),
        (0.25, 0.5, 1, Texture.TWO_D_1),
        (0.5, 0.5, 0, Texture.TWO_D_2),
        (0.74, 0.5, 1, Texture.TWO_D_2),
        (0.75, 0.5, 0.24, Texture.FLOW_0),
        (0.75, 0.5, 0.25, Texture.FLOW_1),
        (0.75, 0.5, 0.5, Texture.EDGE),
    ],
)
def test_the_limits_of_the_texture_classes(anisotropy, contrast, flow_or_edge, texture):
    assert pixels.texture_classes(np.array([0, 0, 0, anisotropy, contrast, flow_or_edge])) == texture


def test_cells_are_64_colours_by_6_textures_without_edges():
    features = np.array([[0, 0, 0, 0, 0, 0], [0.3, 0.6, 0.1, 0.3, 1, 0], [1, 1, 1, 1, 1, 0.3], [1] * 6])
    assert pixels.cells(features).tolist() == [0, (16 + 2 * 4) * 6 + 2, 383, pixels.EDGE]


def test_working_pixels_keep_the_shape_of_the_photo():
    assert pixels.working_pixels(Image.new("RGB", (256, 384))).shape == (192, 128, 3)
