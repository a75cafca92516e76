"""Drawing, moving and resizing a Box so that it stays inside the photo and big enough to grab."""

from ssrdesk.query.model import Box

SMALLEST = 0.05
KEY_STEP = 0.05
STICKY_EDGE = 0.02  # this near to the photo's edge counts as on it

Point = tuple[float, float]
Grip = tuple[int, int]  # across and down: -1 holds the near edge, 1 the far edge, 0 neither


def spanning(start: Point, end: Point) -> Box:
    x0, x1 = _span(start[0], end[0])
    y0, y1 = _span(start[1], end[1])
    return Box(x0, y0, x1, y1)


def around(centre: Point, side: float = 1 / 3) -> Box:
    return moved(Box(0, 0, side, side), centre[0] - side / 2, centre[1] - side / 2)


def moved(box: Box, dx: float, dy: float) -> Box:
    dx = round(_clamp(dx, -box.x0, 1 - box.x1), 3)
    dy = round(_clamp(dy, -box.y0, 1 - box.y1), 3)
    return Box(box.x0 + dx, box.y0 + dy, box.x1 + dx, box.y1 + dy)


def resized(box: Box, grip: Grip, dx: float, dy: float) -> Box:
    x0, x1 = _pull(box.x0, box.x1, grip[0], dx)
    y0, y1 = _pull(box.y0, box.y1, grip[1], dy)
    return Box(x0, y0, x1, y1)


def nudged(box: Box, direction: tuple[int, int], resizing: bool) -> Box:
    """By one press of an arrow key."""
    dx, dy = (KEY_STEP * each for each in direction)
    return resized(box, (1, 1), dx, dy) if resizing else moved(box, dx, dy)


def _pull(near: float, far: float, side: int, distance: float) -> tuple[float, float]:
    if side < 0:
        near = _clamp(_stick(near + distance), 0, far - SMALLEST)
    elif side > 0:
        far = min(1, max(_stick(far + distance), near + SMALLEST))
    return near, far


def _span(a: float, b: float) -> tuple[float, float]:
    near, far = sorted((_stick(a), _stick(b)))
    near = min(near, 1 - SMALLEST)
    return near, max(far, near + SMALLEST)


def _stick(value: float) -> float:
    return 0 if value < STICKY_EDGE else 1 if value > 1 - STICKY_EDGE else value


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))
