"""Messages for staff about a submission. None of them changes a grade."""

from collections.abc import Iterator, Mapping

from autograder.kit.protocol import ExecutionRecord, Run
from autograder.kit.student.data_setup import compute_variant_hash
from autograder.submissions.selection import SubmissionCode
from autograder.variants.models import Variant


def list_flags(
    code: SubmissionCode,
    record: ExecutionRecord,
    variant: Variant,
    student_id: str | None,
    variant_owners: Mapping[str, str],
) -> list[str]:
    return [
        *_flag_wrong_student_id(record.first, student_id),
        *_flag_wrong_data(code, record.first, variant, student_id, variant_owners),
        *_flag_holdout_error(record),
    ]


def _flag_wrong_student_id(run: Run, student_id: str | None) -> Iterator[str]:
    claimed_id = run.claim.student_id
    if claimed_id and student_id and claimed_id.casefold().lstrip("0") != student_id.casefold().lstrip("0"):
        yield f'Its first cell gives the student id "{claimed_id}", which is not the submitter\'s.'


def _flag_wrong_data(
    code: SubmissionCode, run: Run, variant: Variant, student_id: str | None, variant_owners: Mapping[str, str]
) -> Iterator[str]:
    submitted_data = {
        name: code.sibling_files[f"data/{name}"] for name in variant.files if f"data/{name}" in code.sibling_files
    }
    submitted_hash = compute_variant_hash(submitted_data) if len(submitted_data) == len(variant.files) else ""
    expected_hashes = ("", compute_variant_hash(variant.files))
    other_hash = next((value for value in (run.claim.handout, submitted_hash) if value not in expected_hashes), None)
    if other_hash is None:
        return
    if other_hash not in variant_owners:
        yield "It comes with edited data, or from another handout. It was graded on the released data."
    elif variant_owners[other_hash] == student_id:
        yield "It comes from this student's earlier variant. It was graded on their make-up."
    else:
        yield f"It comes from {variant_owners[other_hash]}'s handout. It was graded on the submitter's own data."


def _flag_holdout_error(record: ExecutionRecord) -> Iterator[str]:
    primary_error_cells = {error.cell for error in record.first.cell_errors}
    for error in record.second.cell_errors if record.second else ():
        if error.cell not in primary_error_cells:
            yield f"On the holdout data only, cell {error.cell} failed: {error.type}: {error.message[:200]}"
            return
