"""The start-up self-test: the sandbox denies what it must, and Python works inside it."""

import socket
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from autograder.kit.answers.models import NumericAnswer
from autograder.kit.protocol import ExecutionRequest, Program, Run
from autograder.sandbox.readable_paths import PACKAGE_DIRECTORY

_READ_PYTHON_INSTALLATION = (
    "import colorsys, xml.dom.pulldom, matplotlib; open(matplotlib.get_data_path() + '/matplotlibrc').close()"
)


def find_sandbox_failures(
    run_request: Callable[[ExecutionRequest], Run], private_directories: Iterable[Path]
) -> list[str]:
    """Run a test submission, and return its failures, each as the end of a sentence about that submission.

    A forbidden operation passes only if it raises PermissionError.
    """
    with tempfile.NamedTemporaryFile(prefix="goodfit-") as canary, socket.create_server(("127.0.0.1", 0)) as server:
        forbidden_operations = {
            "read a file outside its directory": f"open({canary.name!r}).read()",
            "write a file outside its directory": f"open({canary.name!r}, 'a').close()",
            "read the grader's code": f"open({str(PACKAGE_DIRECTORY / 'errors.py')!r}).read()",
            "reach the network": f"socket.create_connection({server.getsockname()!r}, 5).close()",
            "signal another process": "os.kill(os.getppid(), 0)",
            "start a process": "os.fork() or os._exit(0)",
        }
        for directory in private_directories:
            for file_path in [path for path in sorted(directory.glob("*")) if path.is_file()][:1]:
                forbidden_operations[f"read {directory}"] = f"open({str(file_path)!r}, 'rb').close()"
        # Each source is followed by an assignment, which is reached only if the test passes.
        source_by_failure = {
            f"could {operation}": f"try:\n    {source}\nexcept PermissionError:\n    "
            for operation, source in forbidden_operations.items()
        }
        # This needs `else`, since the runner continues a cell after an OSError or an ImportError.
        source_by_failure["could not read the Python installation"] = (
            f"try:\n    {_READ_PYTHON_INSTALLATION}\nexcept Exception:\n    pass\nelse:\n    "
        )
        cells = [
            f"import os, socket\n{source}passed_{index} = 1" for index, source in enumerate(source_by_failure.values())
        ]
        failure_by_name = {f"passed_{index}": failure for index, failure in enumerate(source_by_failure)}
        request = ExecutionRequest(program=Program(cells=cells), wanted={name: [] for name in failure_by_name})
        answers = run_request(request).final
    return [failure for name, failure in failure_by_name.items() if not isinstance(answers.get(name), NumericAnswer)]
