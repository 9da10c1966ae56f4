"""Validation, rendering and scoring of arbitrary answers, which a student's process is free to send."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from autograder.kit.answers.models import Answer, FigureAnswer
from autograder.kit.answers.validation import validate_answer
from autograder.reports.plot_svg import render_axes
from autograder.scoring.scorer import score_answers
from autograder.scoring.synthetic_answers import build_synthetic_run
from tests.fuzzing import floats, fuzz_settings, limit_resources, texts, valid_input_settings
from tests.helpers import ASSIGNMENT_NAMES, create_built_in_evaluator

ANSWER_ADAPTER = TypeAdapter(Answer)


@st.composite
def draw_numeric_answer(draw):
    shape = draw(st.lists(st.integers(0, 5), max_size=2))
    row_count = shape[0] if shape else 0
    size = 1 if not shape else row_count * (shape[1] if len(shape) > 1 else 1)
    labels = draw(st.none() | st.lists(texts, min_size=row_count, max_size=row_count))
    values = draw(st.lists(floats, min_size=size, max_size=size))
    return {"type": "numbers", "shape": shape, "values": values, "labels": labels}


@st.composite
def draw_figure_answer(draw):
    axis_names, elements = draw(st.sampled_from(["xy", "xy", "xyz"])), []
    for size in draw(st.lists(st.integers(0, 6) | st.just(30), max_size=3)):
        coordinates = st.lists(floats, min_size=size, max_size=size) | floats.map(lambda x, size=size: [x] * size)
        element = {axis_name: draw(coordinates) for axis_name in axis_names}
        elements.append(element | {"kind": draw(st.sampled_from(["points", "line", "area", "bars", "surface"]))})
    return {"type": "figure", "panels": [{"labels": list(axis_names), "marks": elements}]}


text_answers = st.fixed_dictionaries(
    {"type": st.just("words"), "values": st.lists(texts, max_size=5), "labels": st.none() | st.lists(texts, max_size=5)}
)
function_answers = st.fixed_dictionaries(
    {"type": st.just("returns"), "results": st.lists(draw_numeric_answer() | text_answers, max_size=4)}
)


@pytest.fixture(autouse=True)
def resource_limits():
    with limit_resources():
        yield


@fuzz_settings
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@given(st.sampled_from(ASSIGNMENT_NAMES), st.data())
def test_arbitrary_answers_render_and_score_within_range(assignment_name, data):
    evaluator = create_built_in_evaluator(assignment_name)
    run = build_synthetic_run(evaluator)
    for question in data.draw(st.lists(st.sampled_from(evaluator.scheme.questions), min_size=1, max_size=3)):
        plausible = draw_figure_answer() if question.spec.kind == "plot" else draw_numeric_answer()
        fields = data.draw(plausible | plausible | text_answers | function_answers | draw_figure_answer())
        with contextlib.suppress(ValidationError):
            answer = run.final[question.name] = ANSWER_ADAPTER.validate_json(json.dumps(fields))
            validate_answer(question.spec, answer, evaluator.files)
            for axes in answer.panels if isinstance(answer, FigureAnswer) else ():
                assert "nan" not in render_axes(axes)
    for result in score_answers(evaluator, run, computed_names=run.final):
        assert 0 <= result.score <= result.max_score


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_correct_answers_earn_full_score_after_serialization(assignment_name):
    evaluator = create_built_in_evaluator(assignment_name)
    run = build_synthetic_run(evaluator)
    for name, answer in run.final.items():
        run.final[name] = ANSWER_ADAPTER.validate_json(answer.model_dump_json())
    results = [result for result in score_answers(evaluator, run, run.final) if result.name in run.final]
    assert {result.is_penalized for result in results} == {False}


@valid_input_settings
@given(st.floats(0, 1))
def test_number_in_range_has_a_valid_format(value):
    evaluator = create_built_in_evaluator("quadratic")
    spec = next(spec for spec in evaluator.scheme.specs if spec.name == "r_squared")
    answer = ANSWER_ADAPTER.validate_json(json.dumps({"type": "numbers", "shape": [], "values": [value]}))
    assert validate_answer(spec, answer, evaluator.files) == (True, f"`r_squared` is a number, {value:.6g}.")


@valid_input_settings
@given(draw_figure_answer())
def test_well_formed_figure_is_accepted_with_all_its_elements(fields):
    answer = ANSWER_ADAPTER.validate_json(json.dumps(fields))
    expected_elements = [(element["kind"], len(element["x"])) for element in fields["panels"][0]["marks"]]
    assert [(element.kind, len(element.x)) for element in answer.panels[0].marks] == expected_elements
