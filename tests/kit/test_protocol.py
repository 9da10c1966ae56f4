"""Version 0.2 stored the keys `output` and `output_mb`, which the models no longer have."""

import json

import pytest
from pydantic import ValidationError

from autograder.kit.protocol import ExecutionRecord, Limits


def test_limits_ignore_a_stored_output_mb():
    assert Limits.model_validate({"cell_seconds": 3, "output_mb": 1}) == Limits(cell_seconds=3)


def test_limits_refuse_other_unknown_keys():
    with pytest.raises(ValidationError, match="outptu_mb"):
        Limits.model_validate({"outptu_mb": 1})


def test_execution_record_with_stored_output_keys_loads():
    run = {"checked": {}, "final": {"x": {"type": "numbers", "shape": [], "values": [1.0]}}, "output": "1\n"}
    limits = {"cell_seconds": 3, "output_mb": 1}
    request = {"program": {"cells": ["x = 1\nprint(x)"]}, "wanted": {"x": []}, "limits": limits}
    stored_json = json.dumps({"format": 1, "request": request, "numeric": ["x"], "first": run, "second": run})
    record = ExecutionRecord.model_validate_json(stored_json)
    assert record.request.limits == Limits(cell_seconds=3)
    assert record.first.final["x"].values == [1]
    assert record.second == record.first
    assert "output" not in record.model_dump_json()
