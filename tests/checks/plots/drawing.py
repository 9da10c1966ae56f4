"""Draws a figure in this process, and scores its capture."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns

from autograder.checks.question_types.plot import PlotType
from autograder.kit.answers.capture import capture_variable
from autograder.kit.question_spec import QuestionSpec

SPEC = QuestionSpec(name="answer", kind="plot", points=1, prompt="")


def capture_drawing(code, **variables):
    """Run `code` with labeled axes `ax`, and return the capture of `answer`, which is those axes by default."""
    ax = plt.figure().add_subplot(xlabel="横", ylabel="縦")
    namespace = {"plt": plt, "np": np, "pd": pd, "sns": sns, "ax": ax, "answer": ax, **variables}
    try:
        exec(code, namespace)
        return capture_variable(namespace, "answer")
    finally:
        plt.close("all")


def compare_drawing(code, expected, **variables):
    question_type = PlotType()
    actual = question_type.parse_answer(capture_drawing(code, **variables), SPEC, lambda: expected)
    return question_type.compare_options(actual, expected)
