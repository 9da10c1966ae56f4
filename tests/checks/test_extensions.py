"""A new question type or plot layer needs no change to the code that captures, validates and scores answers."""

from dataclasses import dataclass

import pytest
from matplotlib.figure import Figure

from autograder.checks import Plot, Points, number, plot
from autograder.checks.comparison import CORRECT, INCORRECT
from autograder.checks.plots.base import Layer
from autograder.checks.question_types.base import QuestionType
from autograder.checks.scheme import Formula, Question, Scheme
from autograder.kit.answers.formats.base import AnswerFormat
from autograder.kit.answers.formats.registry import ANSWER_FORMATS, get_answer_format
from autograder.kit.answers.models import TextAnswer
from autograder.kit.answers.parsing import build_format_error
from autograder.kit.answers.validation import validate_answer
from autograder.kit.protocol import Run
from autograder.kit.question_spec import QUESTION_TRAITS, QuestionTraits
from autograder.scoring.evaluator import SchemeEvaluator
from autograder.scoring.scorer import score_answers

DATA_FILES = {"points.csv": b"x,z,y\n1,0,2\n2,1,5\n4,0,7\n"}


class NameSetFormat(AnswerFormat):
    def parse_answer(self, answer, spec):
        if not isinstance(answer, TextAnswer):
            raise build_format_error(answer, "a list of names")
        return frozenset(answer.values)

    def validate_and_describe(self, answer, spec, data_files):
        return f"has {len(self.parse_answer(answer, spec))} names"


class NameSetType(QuestionType):
    """The answer is a list of names, in any order."""

    name = "name_set"
    supports_follow_through = True

    def compare_value(self, actual, expected):
        return CORRECT if actual == set(expected) else INCORRECT

    def describe_value(self, actual):
        return f"names {', '.join(sorted(actual))}"


@dataclass(frozen=True)
class VerticalLine(Layer):
    what: str
    x: float
    costs: float = 0.25

    def find_defect(self, axes):
        return None if any(self.match_vertices(line).all() for line in axes.lines) else self.build_missing_defect()

    def match_vertices(self, vertices):
        return vertices[:, 0] == self.x


def score_variables(scheme, **namespace):
    """Capture the answers from `namespace` as the kit does, and return the question results by name."""
    answers = {spec.name: get_answer_format(spec.kind).capture_answer(namespace, spec.name) for spec in scheme.specs}
    results = score_answers(SchemeEvaluator(scheme, DATA_FILES, {}, seed=0), Run(checked={}, final=answers))
    return {result.name: result for result in results}


@pytest.fixture
def name_set_scheme(monkeypatch):
    monkeypatch.setitem(QUESTION_TRAITS, "name_set", QuestionTraits())
    monkeypatch.setitem(ANSWER_FORMATS, "name_set", NameSetFormat())

    def predictors(points_csv):
        """The names of the predictor columns."""
        return ["x", "z"]

    question = Question(Formula(predictors), question_type=NameSetType(), max_score=2)

    @question.mistake(credit=0.5)
    def response_included(points_csv):
        """The response is not a predictor."""
        return list(points_csv)

    @number()
    def predictor_count(predictors):
        """The number of predictors."""
        return len(predictors)

    return Scheme({"predictors": question, "predictor_count": predictor_count})


@pytest.mark.parametrize(
    ("answer", "expected_score", "expected_mistake", "expected_feedback"),
    [
        (["z", "x"], 2, None, ""),
        (["x", "y", "z"], 1, "response_included", "`predictors` names x, y, z. The response is not a predictor."),
        (
            ["x", "y"],
            0,
            None,
            "`predictors` names x, y, which is not right. Asked for: The names of the predictor columns.",
        ),
    ],
)
def test_new_question_type_is_scored(name_set_scheme, answer, expected_score, expected_mistake, expected_feedback):
    result = score_variables(name_set_scheme, predictors=answer)["predictors"]
    assert result.score == expected_score
    assert result.mistake == expected_mistake
    assert result.feedback == expected_feedback


def test_new_question_type_rejects_wrong_format(name_set_scheme):
    result = score_variables(name_set_scheme, predictors=2.5)["predictors"]
    assert result.score == 0
    assert "a list of names" in result.feedback


def test_new_question_type_supports_follow_through(name_set_scheme):
    result = score_variables(name_set_scheme, predictors=["x", "y", "z"], predictor_count=3)["predictor_count"]
    assert result.score == 1
    assert "follows from your `predictors`" in result.feedback


def test_new_question_type_is_validated_by_the_self_check(name_set_scheme):
    answer = TextAnswer(values=["x", "z"])
    assert validate_answer(name_set_scheme.specs[0], answer, DATA_FILES) == (True, "`predictors` has 2 names.")


@pytest.mark.parametrize(
    ("line_x", "expected_score", "expected_feedback"),
    [(2, 4, ""), (3, 3, "`median_plot` does not show a line at the median. Asked for: The data and the median of x.")],
)
def test_new_plot_layer_is_scored(line_x, expected_score, expected_feedback):
    @plot(points=4)
    def median_plot(points_csv):
        """The data and the median of x."""
        x, y = points_csv["x"], points_csv["y"]
        return Plot(Points("the data", x, y), VerticalLine("a line at the median", x.median()))

    axes = Figure().add_subplot(xlabel="x", ylabel="y")
    axes.scatter([1, 2, 4], [2, 5, 7])
    axes.plot([line_x, line_x], [2, 7])
    result = score_variables(Scheme({"median_plot": median_plot}), median_plot=axes)["median_plot"]
    assert result.score == expected_score
    assert result.feedback == expected_feedback
