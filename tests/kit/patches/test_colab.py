from tests.helpers import edit_solution, get_penalized_question_names
from tests.kit.execution import READ_DATA_STATEMENT


def test_upload_stub_returns_the_variant_files(grade_code):
    code = "import io\nfrom google.colab import files\ncurve = pd.read_csv(io.BytesIO(files.upload()['curve.csv']))"
    result = grade_code("quadratic", edit_solution("quadratic", READ_DATA_STATEMENT, code))
    assert not get_penalized_question_names(result)
