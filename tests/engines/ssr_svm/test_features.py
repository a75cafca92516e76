import numpy as np
import pytest
from PIL import Image
from skimage import color, data

from ssrdesk.engines.ssr_svm import features


@pytest.fixture(scope="module")
def photo():
    return features.normalise_size(Image.fromarray(data.chelsea()))


def plain_gabor(luminance):
    """Every filter over the whole spectrum, at every pixel."""
    padded = np.pad(luminance - luminance.mean(), 40, "symmetric").astype(float)
    v, u = np.meshgrid(*map(np.fft.fftfreq, padded.shape), indexing="ij")
    spectrum = np.fft.fft2(padded)
    # A sampled filter's spectrum repeats, which matters where the finest ones pass half a cycle a pixel.
    gains = (
        sum(features.gabor_gain(scale, orientation, u + du, v + dv) for du in (-1, 0, 1) for dv in (0, 1))
        for scale, orientation in np.ndindex(5, 6)
    )
    return np.stack([np.abs(np.fft.ifft2(spectrum * gain))[40:-40, 40:-40] for gain in gains])


@pytest.mark.parametrize(
    ("size", "normalised"), [((900, 200), (360, 240)), ((50, 50), (360, 240)), ((256, 300), (240, 360))]
)
def test_size_is_normalised_by_orientation(size, normalised):
    assert features.normalise_size(Image.new("L", size)).size == normalised


def test_yiq_is_scikit_images(photo):
    assert np.moveaxis(features.yiq(photo), 0, -1) == pytest.approx(
        color.rgb2yiq(np.asarray(photo)), abs=1e-3
    )


def test_neighbouring_scales_meet_at_half_their_peaks():
    ratio = 8**0.25
    between = 2 * 0.4 / (ratio + 1)
    assert [features.gabor_gain(scale, 0, between, 0) for scale in (3, 4)] == pytest.approx([0.5, 0.5])


def test_a_filter_reaches_half_its_peak_half_way_to_the_next_orientation():
    radii = np.linspace(0, 0.5, 2000)
    assert features.gabor_gain(
        2, 0, radii * np.cos(np.pi / 12), radii * np.sin(np.pi / 12)
    ).max() == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize(("scale", "frequency", "orientation"), [(0, 0.05, 0), (2, 0.1414, 2), (4, 0.4, 5)])
def test_a_grating_excites_its_own_filter_by_half_its_amplitude(scale, frequency, orientation):
    y, x = np.mgrid[:240, :360]
    angle = np.pi * orientation / 6
    grating = np.cos(2 * np.pi * frequency * (x * np.cos(angle) + y * np.sin(angle))).astype(np.float32)
    middle = features.gabor_magnitudes(grating)[:, 60, 90]
    assert middle.argmax() == 6 * scale + orientation
    assert middle.max() == pytest.approx(0.5, abs=0.01)


def test_the_small_transforms_agree_with_whole_ones(photo):
    luminance = features.yiq(photo)[0]
    fast, plain = features.gabor_magnitudes(luminance), plain_gabor(luminance)[:, ::2, ::2]
    errors = np.abs(fast - plain).mean(axis=(1, 2)) / plain.mean(axis=(1, 2))
    assert errors[:24].max() < 0.001
    assert errors[24:].max() < 0.02  # the finest filters' tails reach past a quarter of the spectrum


def test_the_fft_agrees_with_convolution(photo):
    luminance = features.yiq(photo)[0]
    frequency, ratio, half_peak = 0.05 * 8**0.5, 8**0.25, (2 * np.log(2)) ** 0.5
    sigma_u = frequency * (ratio - 1) / (ratio + 1) / half_peak
    sigma_v = np.tan(np.pi / 12) * (frequency**2 / half_peak**2 - sigma_u**2) ** 0.5
    y, x = np.mgrid[-30:31, -30:31]
    envelope = (
        2 * np.pi * sigma_u * sigma_v * np.exp(-2 * np.pi**2 * ((sigma_u * x) ** 2 + (sigma_v * y) ** 2))
    )
    patch = luminance[70:131, 170:231] - luminance.mean()
    expected = abs((patch * envelope * np.exp(2j * np.pi * frequency * x)).sum())
    assert features.gabor_magnitudes(luminance)[12, 50, 100] == pytest.approx(expected, rel=0.01)


def test_the_five_maps_have_the_papers_dimensions(photo):
    assert [z.shape for z in features.window_features(photo)] == [(23 - i, 35 - i, 66) for i in range(5)]


@pytest.mark.parametrize(("scale", "row", "column"), [(0, 0, 0), (0, 22, 34), (2, 7, 12), (4, 18, 30)])
def test_summed_area_tables_agree_with_each_windows_pixels(photo, scale, row, column):
    colours, side = features.yiq(photo), 20 + 10 * scale
    textures = features.gabor_magnitudes(colours[0]).repeat(2, axis=1).repeat(2, axis=2)
    pixels = np.concatenate([colours, textures])[:, 10 * row :, 10 * column :][:, :side, :side].astype(float)
    expected = [statistic for each in pixels for statistic in (each.mean(), each.std())]
    assert features.window_features(photo)[scale][row, column] == pytest.approx(expected, rel=1e-3, abs=1e-6)
