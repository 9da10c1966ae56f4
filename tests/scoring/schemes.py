"""Scores Python code against a scheme that a test declares, with the kit's capture but without a sandbox."""

import contextlib
import io

import numpy as np
import pandas as pd

from autograder.checks.scheme import Scheme
from autograder.kit.protocol import ExecutionRequest, Program, Run
from autograder.kit.runtime.collector import AnswerCollector
from autograder.scoring.evaluator import SchemeEvaluator
from autograder.scoring.scorer import score_answers


def create_points_table(seed=0, row_count=30):
    rng = np.random.RandomState(seed)
    x = rng.uniform(1, 20, row_count).round(3)
    return pd.DataFrame(
        {
            "name": [f"site {number}" for number in rng.permutation(row_count)],
            "group": rng.permutation(np.resize(["north", "south", "west"], row_count)),
            "x": x,
            "y": (5 + 2 * x + rng.normal(0, 6, row_count)).round(3),
        }
    )


def score_code(directory, steps, code, table=None):
    """Return the results by name. `code` has `np`, `pd`, and `df`, which is `table` as read from data/points.csv."""
    content = (create_points_table() if table is None else table).to_csv(index=False).encode()
    (directory / "data").mkdir(exist_ok=True)
    (directory / "data/points.csv").write_bytes(content)
    scheme = Scheme({step.name: step for step in steps})
    request = ExecutionRequest(program=Program(cells=[code]), wanted=scheme.generate_calls(0))
    calls_by_name = ExecutionRequest.model_validate_json(request.model_dump_json()).wanted
    namespace = {"np": np, "pd": pd, "df": pd.read_csv(io.BytesIO(content))}
    with contextlib.chdir(directory):
        collector = AnswerCollector(calls_by_name, namespace, print, {spec.name: spec.kind for spec in scheme.specs})
        exec(code, namespace)
        run = Run(checked={}, final={name: capture() for name, _, capture in collector.iterate_pending_captures()})
    evaluator = SchemeEvaluator(scheme, {"points.csv": content}, {}, seed=0)
    results = score_answers(evaluator, Run.model_validate_json(run.model_dump_json()), computed_names=run.final)
    return {result.name: result for result in results}
