"""Reads bars and step outlines as the bins of a histogram, which may be split into several series."""

from collections.abc import Iterator

import numpy as np

_MAX_DODGED_SERIES_COUNT = 12
_EDGE_TOLERANCE = 1e-9  # A fraction of the range of x.


def iterate_histogram_bins(
    bars: list[np.ndarray], areas: list[np.ndarray], lines: list[np.ndarray]
) -> Iterator[np.ndarray]:
    """Yield rows of (left, right, height) for each way to read the paths as one histogram."""
    if bars:
        yield _extract_horizontal_segments(bars)
    for path in (*areas, *lines):
        yield _extract_horizontal_segments([path])
    for paths in (bars, areas, lines):
        if len(paths) > 1:
            yield from _merge_shared_bins(_extract_horizontal_segments(paths))
    if bars:
        yield from _merge_dodged_bars(bars)


def _merge_shared_bins(segments: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the totals of series with the same bins: the sum if they are layered, and the top if they are stacked."""
    if len(segments) < 2:
        return
    segments = segments[np.argsort(segments[:, 0])]
    edges = segments[:, :2]
    is_new_bin = (np.abs(np.diff(edges, axis=0)) > _EDGE_TOLERANCE * np.ptp(edges)).any(axis=1)
    if not is_new_bin.all():
        starts = np.flatnonzero(np.r_[True, is_new_bin])
        for operation in (np.add, np.maximum):
            yield np.column_stack([edges[starts], operation.reduceat(segments[:, 2], starts)])


def _merge_dodged_bars(bars: list[np.ndarray]) -> Iterator[np.ndarray]:
    """Yield the totals of series that were drawn one after another, and whose bars are side by side in each bin."""
    vertices, starts = np.concatenate(bars), np.cumsum([0, *map(len, bars[:-1])])
    low, high = np.minimum.reduceat(vertices, starts), np.maximum.reduceat(vertices, starts)
    for series_count in range(2, _MAX_DODGED_SERIES_COUNT + 1):
        if len(bars) % series_count == 0:
            left = low[:, 0].reshape(series_count, -1).min(axis=0)
            right = high[:, 0].reshape(series_count, -1).max(axis=0)
            heights = high[:, 1].reshape(series_count, -1).sum(axis=0)
            if (right[:-1] - left[1:] <= _EDGE_TOLERANCE * np.ptp(vertices[:, 0])).all():
                yield np.column_stack([left, right, heights])[heights > 0]


def _extract_horizontal_segments(paths: list[np.ndarray]) -> np.ndarray:
    """Return a row of (left, right, y) for each horizontal segment above y = 0."""
    start, end = np.concatenate([path[:-1] for path in paths]), np.concatenate([path[1:] for path in paths])
    is_selected = (np.abs(start[:, 1] - end[:, 1]) < 1e-12) & (start[:, 1] > 1e-12) & (start[:, 0] != end[:, 0])
    start, end = start[is_selected], end[is_selected]
    return np.column_stack([np.minimum(start[:, 0], end[:, 0]), np.maximum(start[:, 0], end[:, 0]), start[:, 1]])
