"""Redraws captured axes as SVG. It shows the data that were scored, at a fraction of the cost of rendering."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby

from markupsafe import Markup, escape

from autograder.kit.answers.figure_models import CapturedAxes, PlotElement

_WIDTH, _HEIGHT = 400, 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 58, 388, 26, 256
_MAX_VERTEX_COUNT = 20_000

Point = tuple[float, float]
Range = tuple[float, float]
Vertex = tuple[float, ...]
Transform = Callable[[Sequence[Vertex]], list[Point]]


def render_axes(axes: CapturedAxes) -> Markup:
    element_paths = _split_element_paths(axes.marks)
    columns = zip(*chain.from_iterable(path for _, paths in element_paths for path in paths), strict=True)
    ranges = [_compute_padded_range(column) for column in columns]
    if not ranges:
        return Markup()
    transform, frame = (_build_2d_frame if len(ranges) == 2 else _build_3d_frame)(ranges, axes.labels)
    shapes = [_render_element(element, list(map(transform, paths))) for element, paths in element_paths]
    title = _render_text((_WIDTH / 2, 16), axes.title, 'font-weight="600"')
    description = escape(f"{axes.labels[-1] or 'y'} against {axes.labels[0] or 'x'}")
    return Markup(
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{description}" font-size="11" '
        'text-anchor="middle">'
        f'{frame}<g stroke-linecap="round" stroke-linejoin="round" fill="none">{"".join(shapes)}</g>{title}</svg>'
    )


def _split_element_paths(elements: Sequence[PlotElement]) -> list[tuple[PlotElement, list[list[Vertex]]]]:
    """Return each element with its connected paths. Filled elements come first, so that they hide no others."""
    element_paths, vertex_counts = [], [len(element.x) for element in elements]
    max_count = _compute_element_allowance(vertex_counts)
    for element in sorted(elements, key=lambda element: element.kind in ("points", "line")):
        element = _downsample_element(element, max_count)
        columns = [element.x, element.y, *([element.z] if element.z else [])]
        vertices = list(zip(*columns, strict=True))
        groups = [(True, vertices)] if vertices and all(map(_is_finite, columns)) else groupby(vertices, _is_finite)
        element_paths.append((element, [list(path) for is_finite, path in groups if is_finite]))
    return element_paths


def _compute_element_allowance(vertex_counts: list[int]) -> int:
    """Return the most vertices that each element can keep within the total, so that small elements stay whole."""
    remaining_count = _MAX_VERTEX_COUNT
    for index, count in enumerate(sorted(vertex_counts)):
        allowance = remaining_count // (len(vertex_counts) - index)
        if count > allowance:
            return allowance
        remaining_count -= count
    return _MAX_VERTEX_COUNT


def _downsample_element(element: PlotElement, max_count: int) -> PlotElement:
    """Keep evenly spaced vertices or, if the element has several paths such as bars, its first paths."""
    if len(element.x) <= max_count:
        return element
    has_paths = element.kind != "points" and not _is_finite(element.x)
    kept = slice(max_count) if has_paths else slice(None, None, math.ceil(len(element.x) / max_count))
    columns = {name: values[kept] for name in ("x", "y", "z", "colors") if (values := getattr(element, name))}
    return element.model_copy(update=columns)


def _is_finite(coordinates: Sequence[float]) -> bool:
    return math.hypot(*coordinates) < 1e100


def _compute_padded_range(values: Sequence[float]) -> Range:
    low, high = min(values), max(values)
    margin = max((high - low) * 0.04, abs(high) * 1e-9, 1e-100) if high > low else max(abs(high) / 10, 0.5)
    return low - margin, high + margin


def _iterate_ticks(low: float, high: float) -> Iterator[float]:
    min_step = (high - low) / 6
    unit = 10 ** math.floor(math.log10(min_step))
    step = next(unit * factor for factor in (1, 2, 5, 10, 20) if unit * factor >= min_step)
    return (index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1))


def _render_text(position: Point, text: str, attributes: str = "") -> str:
    return f'<text x="{position[0]:.0f}" y="{position[1]:.0f}" {attributes}>{escape(text[:60])}</text>' if text else ""


def _build_2d_frame(ranges: list[Range], labels: Sequence[str]) -> tuple[Transform, str]:
    """Return the transform from data to SVG coordinates, and the SVG of the grid, ticks and labels."""
    (x0, x1), (y0, y1) = ranges
    x_scale, y_scale = (_RIGHT - _LEFT) / (x1 - x0), (_BOTTOM - _TOP) / (y1 - y0)

    def transform_vertices(vertices: Sequence[Vertex]) -> list[Point]:
        return [(_LEFT + (x - x0) * x_scale, _BOTTOM - (y - y0) * y_scale) for x, y in vertices]

    x_ticks = {tick: transform_vertices([(tick, y0)])[0][0] for tick in _iterate_ticks(x0, x1)}
    y_ticks = {tick: transform_vertices([(x0, tick)])[0][1] for tick in _iterate_ticks(y0, y1)}
    grid = [f"M{x:.0f} {_TOP}V{_BOTTOM}" for x in x_ticks.values()]
    grid += [f"M{_LEFT} {y:.0f}H{_RIGHT}" for y in y_ticks.values()]
    y_center = (_TOP + _BOTTOM) / 2
    parts = [
        f'<path d="{"".join(grid)}" stroke="#e6e8eb"/>',
        f'<path d="M{_LEFT} {_TOP}V{_BOTTOM}H{_RIGHT}" stroke="#8a929b" fill="none"/>',
        *(_render_text((x, _BOTTOM + 15), f"{tick:g}") for tick, x in x_ticks.items()),
        *(_render_text((_LEFT - 5, y + 4), f"{tick:g}", 'text-anchor="end"') for tick, y in y_ticks.items()),
        _render_text(((_LEFT + _RIGHT) / 2, _HEIGHT - 9), labels[0]),
        _render_text((13, y_center), labels[1], f'transform="rotate(-90 13 {y_center:.0f})"'),
    ]
    return transform_vertices, "".join(parts)


def _build_3d_frame(ranges: list[Range], labels: Sequence[str]) -> tuple[Transform, str]:
    """Return the transform from data to SVG coordinates, and the SVG of the box and labels."""
    (x0, x1), (y0, y1), (z0, z1) = ranges

    def project_unit_point(x: float, y: float, z: float) -> Point:
        return 60 + 190 * x + 110 * y, 235 + 35 * x - 60 * y - 145 * z

    def transform_vertices(vertices: Sequence[Vertex]) -> list[Point]:
        return [
            project_unit_point((x - x0) / (x1 - x0), (y - y0) / (y1 - y0), (z - z0) / (z1 - z0)) for x, y, z in vertices
        ]

    outline = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 0), (0, 0, 1), (0, 1, 1), (1, 1, 1), (1, 1, 0)]
    edges = _format_paths(
        [[project_unit_point(*corner) for corner in path] for path in (outline, [(0, 1, 0), (0, 1, 1)])]
    )
    captions = [f"{label} ({low:.4g} to {high:.4g})" for label, (low, high) in zip(labels, ranges, strict=True)]
    anchors = [(150, 270, 10), (315, 256, -29), (48, 162, -90)]
    texts = [
        _render_text((x, y), caption, f'transform="rotate({angle} {x} {y})"')
        for caption, (x, y, angle) in zip(captions, anchors, strict=True)
    ]
    return transform_vertices, f'<path d="{edges}" stroke="#b9bfc6" fill="none"/>{"".join(texts)}'


def _format_paths(paths: Sequence[Sequence[Point]], suffix: str = "") -> str:
    return "".join("M" + _format_points("%.1f %.1f ", path).rstrip() + suffix for path in paths)


def _format_points(point_format: str, points: Sequence[Point]) -> str:
    return point_format * len(points) % tuple(chain.from_iterable(points))


def _render_element(element: PlotElement, paths: list[list[Point]]) -> str:
    color = element.color
    if element.kind == "line":
        return f'<path d="{_format_paths(paths)}" stroke="{color}" stroke-width="1.6"/>'
    points = [point for path in paths for point in path]
    if element.kind != "points":
        outline = _format_paths([_compute_convex_hull(points)] if element.kind == "surface" and points else paths, "Z")
        return f'<path d="{outline}" fill="{color}" fill-opacity=".3" stroke="{color}" stroke-opacity=".4"/>'
    point_colors = element.colors or []
    if len(point_colors) != len(points):
        point_colors = [int(color[1:], 16)] * len(points)
    points_by_color = defaultdict(list)
    for rgb, point in zip(point_colors, points, strict=True):
        points_by_color[rgb].append(point)
    return "".join(
        f'<path d="{_format_points("M%.1f %.1fh0", group)}" stroke="#{rgb:06x}" stroke-width="5" opacity=".8"/>'
        for rgb, group in points_by_color.items()
    )


def _compute_convex_hull(points: list[Point]) -> list[Point]:
    """Use the monotone chain algorithm. SciPy is not imported, so that `adjust` and `export` start quickly."""

    def is_left_turn(first: Point, second: Point, third: Point) -> bool:
        return (second[0] - first[0]) * (third[1] - first[1]) > (second[1] - first[1]) * (third[0] - first[0])

    def build_half_hull(sorted_points: Sequence[Point]) -> list[Point]:
        hull: list[Point] = []
        for point in sorted_points:
            while len(hull) > 1 and not is_left_turn(hull[-2], hull[-1], point):
                hull.pop()
            hull.append(point)
        return hull

    sorted_points = sorted(points)
    return build_half_hull(sorted_points) + build_half_hull(sorted_points[::-1])
