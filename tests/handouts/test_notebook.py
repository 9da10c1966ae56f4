"""A handout's notebook, as a student runs it: in Jupyter or Colab, with only the handout's requirements installed."""

import sys

import nbformat
from jupyter_client import KernelManager
from nbclient import NotebookClient

from autograder.kit.notebooks import parse_program
from tests.helpers import ROSTER_CSV, edit_solution, extract_zip, get_penalized_question_names


def build_solved_notebook(notebook_path, assignment_name, start_arguments=""):
    """Return a notebook with the handout's setup cell, followed by the solution."""
    notebook = nbformat.read(notebook_path, 4)
    setup_cell = next(cell for cell in notebook.cells if cell.cell_type == "code")
    setup_cell.source = setup_cell.source.replace('student_id="", name_or_email=""', start_arguments)
    solution_cells = parse_program("solution.py", edit_solution(assignment_name).encode()).cells
    notebook.cells = [setup_cell, *map(nbformat.v4.new_code_cell, solution_cells)]
    return notebook


def execute_in_jupyter(notebook, working_directory, python_path, environment_variables):
    """Execute `notebook` in a real kernel, and return its printed output."""
    manager = KernelManager(kernel_name="python3")
    manager.kernel_spec.argv = [str(python_path), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager.kernel_spec.env = environment_variables
    client = NotebookClient(notebook, km=manager, resources={"metadata": {"path": working_directory}})
    client.execute(cleanup_kc=True)
    return "".join(output.get("text", "") for cell in notebook.cells for output in cell.get("outputs", []))


def test_class_handout_can_be_solved_submitted_and_graded(empty_course, get_environment, tmp_path):
    environment, handout_directory = get_environment("student"), tmp_path / "handout"
    empty_course.run_command("roster", empty_course.write_file("roster.csv", ROSTER_CSV))
    empty_course.run_command("release", "residual_plots")
    extract_zip(empty_course.root / "release/residual_plots.zip", handout_directory)
    assert environment.run_program("python", "-c", "import autograder", check=False).returncode != 0

    notebook_path = handout_directory / "residual_plots.ipynb"
    notebook = build_solved_notebook(notebook_path, "residual_plots", '12, "LEE, ann"')
    notebook.cells.append(nbformat.v4.new_code_cell('check("slope")\ncheck("intercept")'))
    output = execute_in_jupyter(notebook, handout_directory, environment.prefix / "bin/python", environment.variables)
    assert output.count("[OK]") == 11
    assert "[FIX]" not in output
    assert output.count("not your grade") == 3  # Once for each cell that calls `check`.

    nbformat.write(notebook, notebook_path)
    submit_output = environment.run_program("python", "-m", "goodfit", "submit", cwd=handout_directory).stdout
    assert "Nothing to fix" in submit_output
    assert "[NOTE]" not in submit_output

    submission_zip = (handout_directory / "residual_plots-submission.zip").read_bytes()
    summary = empty_course.grade_files({"0012.zip": submission_zip, "s2.zip": submission_zip}, "residual_plots")
    assert empty_course.export_grades("residual_plots")["0012"] == 12
    # Only the copy that s2 submitted is flagged.
    assert 'gives the student id "12"' in summary
    assert "from 0012's handout" in summary
    assert "  0012  " not in summary


def test_setup_cell_extracts_the_uploaded_handout_in_colab(released_course, get_environment, tmp_path):
    handout_path = released_course.course.get_handout_path("quadratic", "s2")
    setup_code = parse_program("a.ipynb", extract_zip(handout_path)["quadratic.ipynb"]).cells[0]
    (tmp_path / "google").mkdir()
    (tmp_path / "google/colab.py").write_text(
        f"class files:\n    upload = lambda: {{'a.zip': open({str(handout_path)!r}, 'rb').read()}}"
    )
    student_code = "r_squared = 7\nfeatures = [1, 2]\ncheck('r_squared', 'features', 'fit_plot', 3)"
    script = f"import google.colab\n{setup_code}\n{student_code}"
    output = get_environment("student").run_program("python", "-c", script, cwd=tmp_path).stdout
    for expected_text in ("cannot be more than 1", "rows of curve.csv", "`fit_plot` is not defined", "in quotes"):
        assert expected_text in output


def test_public_otter_tests_work_in_jupyter_and_in_the_grader(empty_course, grade_code):
    empty_course.run_command("variant", "quadratic", "--seed", 1, "--out", "handout", "--otter")
    notebook = build_solved_notebook("handout/quadratic.ipynb", "quadratic")
    cells = [
        "print(grader.check('r_squared'))",
        "r_squared = 'reused'\nprint(grader.check('features'))",
        "del features\nprint(grader.check('features'))",
    ]
    notebook.cells += map(nbformat.v4.new_code_cell, cells)
    output = execute_in_jupyter(notebook, "handout", sys.executable, {})
    assert "r_squared results: All test cases passed" in output
    assert "`features` is not defined" in output
    notebook.cells.pop()
    assert not get_penalized_question_names(grade_code("quadratic", {"a.ipynb": nbformat.writes(notebook).encode()}))
