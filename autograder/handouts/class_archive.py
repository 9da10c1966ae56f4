"""The archive of every student's data in the handout that serves a whole class."""

import itertools
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from autograder.kit.student.data_setup import (
    CLASS_INDEX_FORMAT_VERSION,
    CLASS_INDEX_NAME,
    compute_variant_hash,
    derive_lookup_key,
    split_name_words,
)
from autograder.utils.archives import build_zip

_MAX_NAME_WORDS = 6


@dataclass(frozen=True)
class ClassMember:
    data_files: Mapping[str, bytes]
    student_id: str = ""
    name: str = ""
    email: str = ""


def build_class_archive(salt: str, members: Iterable[ClassMember]) -> bytes:
    """Return a ZIP in which a student's id, with their name or email, locates their data. It lists none of these."""
    variant_hashes, files = dict[str, str](), dict[str, bytes]()
    for member in members:
        variant_hash = compute_variant_hash(member.data_files)
        files |= {f"{variant_hash}/{name}": content for name, content in member.data_files.items()}
        # Any two words of a longer name are accepted, since people omit their middle names.
        word_pairs = itertools.combinations(split_name_words(member.name)[:_MAX_NAME_WORDS], 2)
        for identifier in {member.email, member.name, *map(" ".join, word_pairs)} - {""}:
            variant_hashes[derive_lookup_key(salt, member.student_id, identifier)] = variant_hash
    index = json.dumps({"format": CLASS_INDEX_FORMAT_VERSION, "salt": salt, "locks": variant_hashes}, sort_keys=True)
    return build_zip(dict(sorted(files.items())) | {CLASS_INDEX_NAME: index.encode()})
