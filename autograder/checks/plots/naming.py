"""Finds text in a figure that names the wrong data. Text that names nothing known is never a defect."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pandas import DataFrame

from autograder.checks.plots.axes_data import AxesData, AxisText
from autograder.checks.plots.base import Defect, Layer
from autograder.checks.plots.points import Points
from autograder.checks.plots.units import UNITS

_WRONG_NAME_PENALTY = 0.25
_MIN_ABBREVIATION_LENGTH = 3
_STOP_WORDS = frozenset(
    {"against", "an", "and", "as", "at", "by", "each", "for", "from", "in", "its", "of", "on", "or", "per", "that"}
    | {"the", "their", "to", "value", "values", "with"}
)
_GENERIC_WORDS = frozenset({"band", "curve", "data", "fitted", "interval", "line", "model", "plot", "points"})
# Words in a label that stand for a word in a layer's description.
_SYNONYMS = {
    "ci": "confidence",
    "pi": "prediction",
    "predictive": "prediction",
    "predicted": "fitted",
    "predictions": "fitted",
    "hat": "fitted",
    "error": "residuals",
    "errors": "residuals",
}
# "Confidence interval for a new house" and "prediction of the mean" describe their bands correctly.
_BAND_SYNONYMS = {
    "confidence": ("mean", "average", "expected", "line", "fit"),
    "prediction": ("new", "individual", "single", "one", "observation", "obs", "future", "forecast"),
}

Words = frozenset[str]
Panel = tuple[AxesData, Sequence[Layer]]


def find_naming_defect(panels: Sequence[Panel]) -> Defect | None:
    """Return a defect if an axis label, a legend entry, a tick or a title names other data than its own.

    Each panel is a set of axes, oriented as expected, with the layers that it was matched with.
    """
    return _find_axis_label_defect(panels) or _find_part_name_defect(panels)


def find_variable_label_defect(panels: Sequence[Panel], variables: DataFrame) -> Defect | None:
    """Return a defect if an axis of points is labeled as a numeric column of `variables` that it does not show."""
    columns = [
        (_split_words(str(name)).difference(UNITS), column.to_numpy(dtype=float, na_value=np.nan))
        for name, column in variables.items()
        if column.dtype.kind in "biuf"
    ]
    for axes, layers in panels:
        point_sets = [
            layer.expected_points for layer in layers if isinstance(layer, Points) and layer.is_shown_by(axes)
        ]
        for index, axis in enumerate(_iterate_labeled_axes(axes, layers) if point_sets else ()):
            candidates = [name for name, _ in columns if axis.has_only_words_of(name)]
            if not candidates:
                continue
            shown_names = [
                name for name, values in columns if any(np.isin(rows[:, index], values).all() for rows in point_sets)
            ]
            own_words = axis.words.union(*shown_names).difference(UNITS)
            if any(_find_evidence(_split_words(axis.text.label), own_words, name) for name in candidates):
                return axis.build_label_defect()
    return None


def build_naming_defect(message: str) -> Defect:
    return Defect(message, _WRONG_NAME_PENALTY, "wrong_labels", has_correct_data=True)


@lru_cache(maxsize=1024)
def _split_words(text: str) -> Words:
    """Return the words and numbers of `text`, which may be a column name such as `body_mass_g` or `billLength`."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()
    return frozenset(re.findall(r"[^\W\d_]+|\d+(?:\.\d+)?", text)) - _STOP_WORDS


def _is_same_word(first: str, second: str) -> bool:
    """Return True if the words are equal or synonyms, or if one abbreviates the other."""
    shorter, longer = sorted((first, second), key=len)
    is_abbreviation = len(shorter) >= _MIN_ABBREVIATION_LENGTH and shorter.isalpha() and longer.startswith(shorter)
    return is_abbreviation or _SYNONYMS.get(first, first) == _SYNONYMS.get(second, second)


def _select_common_words(words: Words, others: Iterable[str]) -> Words:
    return frozenset(word for word, other in itertools.product(words, others) if _is_same_word(word, other))


def _subtract_words(words: Words, others: Words) -> Words:
    return words - _select_common_words(words, others)


def _find_evidence(label: Words, own: Words, other: Words) -> Words:
    """Return the words of `label` that only `other` has, unless the label also has one that only `own` has."""
    own_words = _subtract_words(own, other)
    if not own_words or _select_common_words(label, own_words):
        return frozenset()
    return _select_common_words(label, _subtract_words(other, own))


@dataclass(frozen=True)
class _LabeledAxis:
    """`names` are the phrases for the axis's variable that the layers give. `words` also has its columns' names."""

    text: AxisText
    names: list[Words]
    words: Words

    def mentions_axis(self, other: "_LabeledAxis") -> bool:
        return bool(_find_evidence(_split_words(self.text.label), self.words, other.words))

    @property
    def label_words(self) -> Words:
        """The words of the label, without its unit."""
        return _split_words(re.sub(r"[(\[]\w+[)\]]", "", self.text.label)).difference(UNITS)

    def has_only_words_of(self, name: Words) -> bool:
        """Return True if the label was written for this axis, and is `name` or a part of it longer than a letter."""
        label = self.label_words
        return max(map(len, label), default=0) > 1 and not self.text.is_inherited and not _subtract_words(label, name)

    def has_name_of(self, other: "_LabeledAxis") -> bool:
        """Return True if the label is no more and no less than a name of the other variable, apart from a unit."""
        is_name = any(
            self.has_only_words_of(name) and not _subtract_words(name, self.label_words) for name in other.names
        )
        return is_name and self.mentions_axis(other)

    def build_label_defect(self) -> Defect:
        return build_naming_defect(f'has the label "{self.text.label}" on an axis that shows another variable')


def _iterate_labeled_axes(axes: AxesData, layers: Sequence[Layer]) -> Iterator[_LabeledAxis]:
    for index, text in enumerate(axes.axis_texts):
        names = [_split_words(name) for layer in layers for name in (*layer.axis_names, ())[index]]
        yield _LabeledAxis(text, names, frozenset().union(*names, *map(_split_words, text.column_names)))


def _find_axis_label_defect(panels: Sequence[Panel]) -> Defect | None:
    # Facets repeat their labels, and each distinct one is compared once.
    labeled_axes = {
        (axis.text.label, axis.words): axis for panel in panels for axis in _iterate_labeled_axes(*panel) if axis.words
    }
    for first, second in itertools.permutations(labeled_axes.values(), 2):
        if first.mentions_axis(second) and second.mentions_axis(first):
            return build_naming_defect(
                f'has the axis labels "{first.text.label}" and "{second.text.label}" on each other\'s variable'
            )
    for first, second in itertools.permutations(labeled_axes.values(), 2):
        if first.has_name_of(second):
            return first.build_label_defect()
    return None


def _iterate_captions(axes: AxesData, other_layers: Sequence[Layer]) -> Iterator[tuple[str, AxesData]]:
    """Yield each text that describes a part of `axes`, and that part."""
    # An entry may be meant for any of the layers that have its style.
    yield from (entry for entry in axes.legend_parts if not any(layer.is_shown_by(entry[1]) for layer in other_layers))
    yield axes.title, axes
    ticks = sorted(axes.axis_texts[0].ticks)
    boundaries = [-np.inf, *((left[0] + right[0]) / 2 for left, right in itertools.pairwise(ticks)), np.inf]
    for (_, text), (low, high) in zip(ticks, itertools.pairwise(boundaries), strict=False):
        yield text, axes.select_x_range(low, high)


def _find_part_name_defect(panels: Sequence[Panel]) -> Defect | None:
    parts_by_class: dict[type, dict[str, Layer]] = {}
    for part in (part for _, layers in panels for layer in layers for part in layer.list_named_parts()):
        parts_by_class.setdefault(type(part), {})[part.what] = part
    for part_class, parts in parts_by_class.items():
        distinct_axes = dict.fromkeys(axes for axes, _ in panels) if len(parts) > 1 else {}
        others = [layer for other in parts_by_class.keys() - {part_class} for layer in parts_by_class[other].values()]
        captions = [caption for axes in distinct_axes for caption in _iterate_captions(axes, others)]
        if defect := _find_misnamed_part(list(parts.values()), captions):
            return defect
    return None


def _find_misnamed_part(parts: list[Layer], captions: list[tuple[str, AxesData]]) -> Defect | None:
    """Return a defect if a caption is on some of the `parts`, and names only another."""
    misnamings = []
    for text, axes in captions:
        label = _split_words(text)
        named_parts = [part for part in parts if _is_named_by(part, label, parts)]
        if len(named_parts) != 1 or named_parts[0].is_shown_by(axes):
            continue
        for shown in (part for part in parts if part.is_shown_by(axes)):
            own, other = _split_words(shown.what), _split_words(named_parts[0].what)
            own |= {synonym for word in own for synonym in _BAND_SYNONYMS.get(word, ())}
            if _find_evidence(label, own, other):
                shared_words = _subtract_words(_select_common_words(label, other), _GENERIC_WORDS)
                is_specific = any(word.isalpha() and len(word) > 1 for word in shared_words)
                misnamings.append((text, shown.what, named_parts[0].what, is_specific))
    # "Model 3" or "regression line" may name nothing. Such labels count only if the parts have each other's.
    named_by_shown = {shown_name: name for _, shown_name, name, _ in misnamings}
    for text, shown_name, _, is_specific in misnamings:
        if is_specific or _is_in_cycle(shown_name, named_by_shown):
            return build_naming_defect(f'has the label "{text}" on {shown_name}')
    return None


def _is_named_by(part: Layer, label: Words, parts: list[Layer]) -> bool:
    """Return True if `label` has a word that tells `part` from each of the other `parts`."""
    words = _split_words(part.what)
    return all(
        _select_common_words(label, _subtract_words(words, _split_words(other.what)))
        for other in parts
        if other is not part
    )


def _is_in_cycle(start: str, successors: dict[str, str]) -> bool:
    current = successors.get(start)
    for _ in successors:
        if current is None or current == start:
            break
        current = successors.get(current)
    return current == start
