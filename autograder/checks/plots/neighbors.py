"""Nearest-neighbor search among plotted points."""

import numpy as np

# Up to this many pairs, brute force is quicker than importing scipy.spatial, which takes 0.17 s.
_MAX_BRUTE_FORCE_PAIRS = 4_000_000
_MAX_BRUTE_FORCE_SIZE = 16
_PAIRS_PER_CHUNK = 1_000_000
_MAX_CELL_INDEX = 2**20


def match_points(points: np.ndarray, candidates: np.ndarray, max_distances: np.ndarray) -> np.ndarray:
    """Return a mask of the points that have a candidate within `max_distances` on every axis."""
    if len(points) * len(candidates) <= _MAX_BRUTE_FORCE_PAIRS:
        return find_nearest_points(points, candidates, max_distances)[0]
    # Two points in one cell of a grid with that spacing match. In a correct plot, few points are left to search for.
    point_cells, candidate_cells = (_find_cells(rows - points[0], max_distances) for rows in (points, candidates))
    is_matched = np.isin(point_cells, candidate_cells) & (point_cells >= 0)
    is_matched[~is_matched] = find_nearest_points(points[~is_matched], candidates, max_distances)[0]
    return is_matched


def _find_cells(offsets: np.ndarray, spacing: np.ndarray) -> np.ndarray:
    """Return the number of each row's grid cell, or -1 if the row is outside the grid."""
    indices = np.floor(offsets / spacing + 0.5) + _MAX_CELL_INDEX // 2
    is_inside = ((indices >= 0) & (indices < _MAX_CELL_INDEX)).all(axis=1)
    cells = np.full(len(offsets), -1)
    cells[is_inside] = indices[is_inside].astype(int) @ _MAX_CELL_INDEX ** np.arange(len(spacing))
    return cells


def find_nearest_points(
    points: np.ndarray, candidates: np.ndarray, max_distances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return, for each point, whether a candidate is within `max_distances` on every axis, and the nearest's index.

    The index is meaningful only for a point that has such a candidate.
    """
    if not len(points) or not len(candidates):
        return np.zeros(len(points), dtype=bool), np.zeros(len(points), dtype=int)
    points, candidates = points / max_distances, candidates / max_distances
    is_small = (
        len(points) * len(candidates) <= _MAX_BRUTE_FORCE_PAIRS
        or min(len(points), len(candidates)) <= _MAX_BRUTE_FORCE_SIZE
    )
    # A k-d tree rejects the NaN that a mistake's formula can give.
    can_use_tree = not is_small and np.isfinite(points).all() and np.isfinite(candidates).all()
    distances, indices = (_search_tree if can_use_tree else _search_all_pairs)(points, candidates)
    return distances <= 1, indices


def _search_all_pairs(points: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    min_distances, indices = np.zeros(len(points)), np.zeros(len(points), dtype=int)
    chunk_size = max(1, _PAIRS_PER_CHUNK // len(candidates))
    for start in range(0, len(points), chunk_size):
        chunk = slice(start, start + chunk_size)
        distances = np.abs(points[chunk, 0, None] - candidates[:, 0])
        for axis in range(1, points.shape[1]):
            np.maximum(distances, np.abs(points[chunk, axis, None] - candidates[:, axis]), out=distances)
        indices[chunk] = distances.argmin(axis=1)
        min_distances[chunk] = distances[np.arange(len(distances)), indices[chunk]]
    return min_distances, indices


def _search_tree(points: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    from scipy.spatial import KDTree

    # A tree cannot split equal points, so discrete data would make each query scan them all.
    order = np.lexsort(candidates.T)
    distinct_indices = order[np.r_[True, np.diff(candidates[order], axis=0).any(axis=1)]]
    tree = KDTree(candidates[distinct_indices], balanced_tree=False)
    distances, indices = tree.query(points, p=np.inf, distance_upper_bound=1.001)
    return distances, distinct_indices[np.minimum(indices, len(distinct_indices) - 1)]
