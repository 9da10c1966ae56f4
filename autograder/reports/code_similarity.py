"""Finds unusually similar code. It is evidence for staff to read, and never changes a grade.

Code is reduced to token n-grams, with variable names masked so that renaming has no effect. The starter's n-grams
are removed, and the others are weighted by their rarity in the class.
"""

import keyword
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

_NGRAM_LENGTH = 7
_MIN_PAIR_SIMILARITY = 0.7
_MIN_SOLUTION_SIMILARITY = 0.8
_MIN_NGRAM_COUNT = 60
# Candidate pairs come only from n-grams that few students share, so the cost is linear in the class size.
_MAX_RARE_FREQUENCY = 20
_CANDIDATES_PER_STUDENT = 5
_TOKEN = re.compile(r"""#.*|(?<=\.)[A-Za-z_]\w*|"[^"\n]*"|'[^'\n]*'|\w+|\S""")
_UNMASKED_NAMES = frozenset(
    [*keyword.kwlist, "len", "range", "sum", "abs", "min", "max", "zip", "print", "dict", "list", "float"]
)


@dataclass(frozen=True)
class SimilarityMatch:
    """`other_name` is a classmate's id or, if `is_solution`, the path of one of the assignment's solutions."""

    student_id: str
    other_name: str
    similarity: float
    is_solution: bool = False


def find_similar_code(
    code_by_student: Mapping[str, str], starter: str, solutions: Mapping[str, str]
) -> list[SimilarityMatch]:
    """Return the matches, the most similar first."""
    starter_ngrams = _extract_ngrams(starter)
    ngrams_by_student = {
        student_id: ngrams
        for student_id, code in code_by_student.items()
        if len(ngrams := _extract_ngrams(code) - starter_ngrams) >= _MIN_NGRAM_COUNT
    }
    solution_matches = {}
    for name, code in solutions.items():
        solution_ngrams = _extract_ngrams(code) - starter_ngrams
        for student_id, ngrams in ngrams_by_student.items():
            similarity = len(ngrams & solution_ngrams) / max(min(len(ngrams), len(solution_ngrams)), _MIN_NGRAM_COUNT)
            if similarity >= _MIN_SOLUTION_SIMILARITY:
                solution_matches[student_id] = SimilarityMatch(student_id, name, similarity, is_solution=True)
    remaining = {
        student_id: ngrams for student_id, ngrams in ngrams_by_student.items() if student_id not in solution_matches
    }
    matches = [*solution_matches.values(), *_find_similar_pairs(remaining)]
    return sorted(matches, key=lambda match: (-match.similarity, match.student_id))


def find_shared_lines(code: str, other_code: str, starter: str) -> set[int]:
    """Return the indices of the lines of `code` in which over 75% of the tokens are in shared n-grams."""
    other_ngrams, (tokens, line_indices) = _extract_ngrams(other_code) - _extract_ngrams(starter), _tokenize_code(code)
    shared_token_indices = {
        start + offset
        for start, ngram in enumerate(_hash_ngrams(tokens))
        if ngram in other_ngrams
        for offset in range(_NGRAM_LENGTH)
    }
    line_scores: dict[int, int] = defaultdict(int)
    for token_index, line_index in enumerate(line_indices):
        line_scores[line_index] += 1 if token_index in shared_token_indices else -3
    return {line_index for line_index, score in line_scores.items() if score > 0}


def _tokenize_code(code: str) -> tuple[list[str], list[int]]:
    """Return the masked tokens, and the line index of each."""
    tokens, line_indices = list[str](), []
    for line_index, line in enumerate(code.splitlines()):
        if not line.lstrip().startswith(("check(", "import ", "from ")):
            for token in _TOKEN.findall(line[:2000]):
                is_variable = token.isidentifier() and token not in _UNMASKED_NAMES and tokens[-1:] != ["."]
                if token[0] != "#":
                    tokens.append("_" if is_variable else token.replace("'", '"'))
                    line_indices.append(line_index)
    return tokens, line_indices


def _hash_ngrams(tokens: list[str]) -> list[int]:
    return list(map(hash, zip(*(tokens[start:] for start in range(_NGRAM_LENGTH)), strict=False)))


def _extract_ngrams(code: str) -> set[int]:
    return set(_hash_ngrams(_tokenize_code(code[:200_000])[0]))


def _find_similar_pairs(ngrams_by_student: Mapping[str, set[int]]) -> list[SimilarityMatch]:
    # Identical submissions are merged first. Otherwise a large group of copies would look like a common idiom.
    first_ids: dict[frozenset[int], str] = {}
    duplicates = [
        SimilarityMatch(first_id, student_id, 1)
        for student_id, ngrams in ngrams_by_student.items()
        if (first_id := first_ids.setdefault(frozenset(ngrams), student_id)) != student_id
    ]
    student_ids = list(first_ids.values())
    if len(student_ids) < 2:
        return duplicates
    incidence: Any = CountVectorizer(analyzer=list, dtype=np.float32).fit_transform(first_ids)
    frequencies = np.asarray(incidence.sum(axis=0)).ravel()
    pairs = _list_candidate_pairs(
        incidence[:, np.flatnonzero((frequencies > 1) & (frequencies <= _MAX_RARE_FREQUENCY))]
    )
    if not pairs:
        return duplicates
    weights = np.log((len(student_ids) + 2) / frequencies)
    totals, (left, right) = incidence @ weights, np.array(pairs).T
    similarities = 2 * (incidence[left].multiply(incidence[right]) @ weights) / (totals[left] + totals[right])
    return duplicates + [
        SimilarityMatch(student_ids[first], student_ids[second], float(similarity))
        for (first, second), similarity in zip(pairs, similarities, strict=True)
        if similarity >= _MIN_PAIR_SIMILARITY
    ]


def _list_candidate_pairs(rare_incidence: Any) -> list[tuple[int, int]]:
    """Pair each row of a sparse incidence matrix with the rows that share the most n-grams with it."""
    overlaps, pairs = (rare_incidence @ rare_incidence.T).tocsr(), set()
    for row in range(overlaps.shape[0]):
        entries = slice(overlaps.indptr[row], overlaps.indptr[row + 1])
        order = np.argsort(-overlaps.data[entries], kind="stable")[: _CANDIDATES_PER_STUDENT + 1]
        pairs |= {
            (min(row, other), max(row, other)) for other in overlaps.indices[entries][order].tolist() if other != row
        }
    return sorted(pairs)
