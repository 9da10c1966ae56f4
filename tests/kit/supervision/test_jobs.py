"""The holdout run reuses the primary run's process, and must give the same values as a complete run in a new one."""

import pytest

from autograder.catalog.examples import load_correct_examples
from autograder.grading.grader import GradingInput
from autograder.kit.protocol import ExecutionRequest, Job, Limits, Program
from autograder.kit.supervision import jobs
from autograder.workflows.demo_data import convert_script_to_notebook
from autograder.workflows.grader_factory import create_grader, resolve_assignment
from tests.helpers import (
    ASSIGNMENT_NAMES,
    append_cell_to_solution,
    create_built_in_evaluator,
    get_built_in_source,
    get_built_in_variant,
    get_question_results,
)


@pytest.mark.parametrize("assignment_name", ASSIGNMENT_NAMES)
def test_correct_solution_reruns_in_one_process_with_the_values_of_a_complete_run(
    sandbox, monkeypatch, assignment_name
):
    grader, variant = create_grader(resolve_assignment(assignment_name), sandbox), get_built_in_variant(assignment_name)
    # Without this function, a job that needs a second process gets the status "error".
    monkeypatch.delattr(jobs, "run_supervised")
    for code in load_correct_examples(get_built_in_source(assignment_name)).values():
        files = {"submission.ipynb": convert_script_to_notebook(code)}
        output = grader.grade_submission(GradingInput("submission", files, variant))
        assert output.result.status == "graded"
        complete_run = sandbox.run_request(output.record.request, jobs.prefix_data_directory(variant.holdout_files))
        assert output.record.second.final == {name: complete_run.final[name] for name in output.record.numeric}


@pytest.mark.parametrize(
    "code",
    [
        "fig, ax = plt.subplots()\nax.plot([0], [r_squared])\nr_squared = ax.lines[0].get_ydata()[0]",
        "buffer = np.array([{expected!r}])\nnp.multiply(r_squared, 1, buffer)\nr_squared = buffer[0]",
        "r_squared = vars(np).setdefault('cached', r_squared)",
        "import os\nif not os.path.exists('cache.npy'): np.save('cache', r_squared)\nr_squared = np.load('cache.npy')",
        "import os\nassert os.mkdir('once') is None\nr_squared += 0",
        "r_squared += 0\npd.read_csv = None",
        "r_squared += 0\nimport shutil; shutil.rmtree('data')",
    ],
)
def test_untracked_dependency_or_leftover_state_is_not_penalized(grade_code, code):
    expected = float(create_built_in_evaluator("quadratic")["r_squared"])
    result = grade_code("quadratic", append_cell_to_solution("quadratic", code.format(expected=expected)))
    assert get_question_results(result)["r_squared"].feedback == ""
    assert result.score == result.max_score
    assert result.flags == []


@pytest.mark.parametrize("rerun_statement", ["while True: pass", "os._exit(0)"])
def test_failed_rerun_falls_back_to_a_new_process(sandbox, rerun_statement):
    cell = (
        f"import os\nif hasattr(os, 'seen'):\n    x = 0\n    {rerun_statement}\nos.seen = x = float(open('x').read())"
    )
    request = ExecutionRequest(program=Program(cells=[cell]), wanted={"x": []}, limits=Limits(cell_seconds=0.5))
    job = Job(request=request, files={"x": b"1.5"}, holdout_files={"x": b"2.5"}, numeric_names=["x"])
    record = sandbox.execute_job(job)
    assert record.first.final["x"].values == [1.5]
    assert record.second.final["x"].values == [2.5]
