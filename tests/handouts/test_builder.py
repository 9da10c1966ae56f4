"""The contents of a handout."""

import json

import nbformat

from tests.helpers import extract_zip, get_built_in_variant


def test_handouts_contain_no_seed_answer_check_or_identifier(released_course):
    class_files = extract_zip(released_course.root / "release/quadratic.zip")
    personal_files = extract_zip(released_course.course.get_handout_path("quadratic", "s2"))
    class_archive_files = extract_zip(class_files["goodfit/class.zip"])
    released_course.run_command("variant", "quadratic", "--student", "s2", "--out", "key", "--solution")
    answer_key = json.loads((released_course.root / "key/answer_key.json").read_text())
    forbidden_texts = [
        str(answer_key["seed"]),
        str(answer_key["answers"]["r_squared"])[:7],
        "0" * 64,
        "shared.reference",
        "import autograder",
        "from autograder",
        "include_bias=False",
        "Núñez",
        "bo@example",
        '"s2"',
        '"0012"',
    ]
    for path, content in [*class_files.items(), *personal_files.items(), *class_archive_files.items()]:
        assert not [text for text in forbidden_texts if text.encode() in path.encode() + content], path


def test_personal_handout_has_a_valid_notebook_data_kit_and_requirements(released_course):
    files = extract_zip(released_course.course.get_handout_path("quadratic", "s2"))
    assert {path.partition("/")[0] for path in files} == {"quadratic.ipynb", "data", "goodfit", "requirements.txt"}
    nbformat.validate(nbformat.reads(files["quadratic.ipynb"].decode(), 4))


def test_handout_for_a_seed_contains_that_variant(empty_course):
    empty_course.run_command("variant", "quadratic", "--seed", 1, "--out", "handout")
    expected_content = get_built_in_variant("quadratic", seed=1).files["curve.csv"]
    assert (empty_course.root / "handout/data/curve.csv").read_bytes() == expected_content
