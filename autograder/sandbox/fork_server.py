"""The fork server: a process that imports the libraries once, then forks a child for each process run.

It starts with a minimal environment, and no submission, answer or check passes through it, because a fork
communicates with its supervisor directly. A fork therefore inherits no confidential data.

The client sends its settings, and receives one status line. It then sends commands, each of which gets one reply.
"""

import contextlib
import gc
import importlib
import importlib.util
import json
import os
import resource
import socket
import sys
import tempfile
import traceback
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import psutil

from autograder.sandbox import warmup
from autograder.sandbox.readable_paths import KIT_DIRECTORY
from autograder.utils.linux import set_parent_death_signal

if TYPE_CHECKING:
    from autograder.sandbox.confinement import Confinement

_MEGABYTE = 2**20  # Not imported from `autograder.kit`, because this process loads the kit only as `goodfit`.
_MAX_MESSAGE_BYTES = 65536
_MAX_OPEN_FILES = 256
_MAX_INHERITED_DESCRIPTOR = 65536


def _import_kit() -> None:
    """Import the kit as `goodfit`, the name that it has in a handout."""
    spec = importlib.util.spec_from_file_location("goodfit", KIT_DIRECTORY / "__init__.py")
    assert spec is not None and spec.loader is not None
    sys.modules["goodfit"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["goodfit"])


def _run_warmup(shell: Any) -> None:
    """Run the warm-up code, and capture its variables."""
    namespace: dict[str, Any] = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(shell.transform_cell(warmup.WARMUP_SOURCE), namespace)
    capture_variable = importlib.import_module("goodfit.answers.capture").capture_variable
    answers = {name: capture_variable(namespace, name) for name in warmup.CAPTURED_VARIABLES}
    for name, answer in answers.items():
        importlib.import_module("goodfit.protocol").AnswerCapturedEvent(name=name, capture_time="final", answer=answer)
    _build_model_schemas(importlib.import_module("goodfit.base").FrozenModel)
    namespace["plt"].close("all")


def _build_model_schemas(base_class: Any) -> None:
    """Build the deferred schema of every direct and indirect subclass of `base_class`, so that no fork has to."""
    for model_class in base_class.__subclasses__():
        model_class.model_rebuild()
        _build_model_schemas(model_class)


def _create_confinement(private_directories: list[Path]) -> "Confinement":
    if sys.platform != "linux":
        raise OSError("the sandbox needs Linux")
    from autograder.sandbox.confinement import create_confinement  # Its dependencies exist only on Linux.

    return create_confinement(private_directories, Path.cwd())


def _initialize_fork(channel_descriptor: int, command: Mapping[str, Any], confinement: "Confinement | None") -> None:
    """Move a new fork to its scratch directory, set its resource limits, and confine it."""
    directory = command["directory"]
    os.setpgid(0, 0)
    os.chdir(directory)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = directory
    limits = {
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_FSIZE: int(command["file_mb"] * _MEGABYTE),
        resource.RLIMIT_NOFILE: _MAX_OPEN_FILES,
    }
    if sys.platform == "linux":
        set_parent_death_signal()
        with contextlib.suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")
        # The preloaded libraries do not count toward `memory_mb`.
        limits[resource.RLIMIT_AS] = psutil.Process().memory_info().vms + int(command["memory_mb"] * _MEGABYTE)
    for resource_id, limit in limits.items():
        hard_limit = resource.getrlimit(resource_id)[1]
        effective_limit = limit if hard_limit == resource.RLIM_INFINITY else min(limit, hard_limit)
        resource.setrlimit(resource_id, (effective_limit, effective_limit))
    if confinement is not None:
        confinement.restrict_file_access(Path(directory))
    os.closerange(3, channel_descriptor)
    os.closerange(channel_descriptor + 1, _MAX_INHERITED_DESCRIPTOR)
    if confinement is not None:
        confinement.drop_privileges(Path(directory))


def _send_message(control_socket: socket.socket, message: Mapping[str, Any]) -> None:
    control_socket.sendall(json.dumps(message).encode() + b"\n")


def _serve_commands(
    control_socket: socket.socket, confinement: "Confinement | None", preload_modules: list[str]
) -> NoReturn:
    """Warm up, send the status line, then fork and reap children until the client closes `control_socket`."""
    gc.disable()  # A collection now would leave free slots in pages, and each fork would copy the pages to fill them.
    _import_kit()
    # The runner imports every kit module that a fork needs, including the answer formats.
    runner = importlib.import_module("goodfit.runtime.runner")
    shell = importlib.import_module("goodfit.runtime.shell").start_shell()
    _run_warmup(shell)
    status = {"confinement": confinement and confinement.name}
    for module_name in preload_modules:
        importlib.import_module(module_name)
    gc.freeze()  # Otherwise each fork's first collection would write to, and so copy, every page.
    gc.set_threshold(100_000)
    gc.enable()
    _send_message(control_socket, status)
    while True:
        message, descriptors, _, _ = socket.recv_fds(control_socket, _MAX_MESSAGE_BYTES, 1)
        if not message:
            os._exit(0)
        command = json.loads(message)
        if "reap" in command:
            result = os.waitstatus_to_exitcode(os.waitpid(command["reap"], 0)[1])
        elif (result := os.fork()) == 0:
            try:
                _initialize_fork(descriptors[0], command, confinement)
                runner.serve_request(socket.socket(fileno=descriptors[0]), shell, is_grader=True)
            except BaseException:
                traceback.print_exc(file=sys.__stderr__)
            finally:
                os._exit(os.EX_SOFTWARE)
        else:
            os.close(descriptors[0])
        _send_message(control_socket, {"command": command, "result": result})


def main() -> None:
    """Run the fork server. `sys.argv[1]` is the file descriptor of the control socket."""
    control_socket = socket.socket(fileno=int(sys.argv[1]))
    settings = json.loads(control_socket.recv(_MAX_MESSAGE_BYTES))
    private_directories = [Path(path) for path in settings["private_directories"]]
    try:
        confinement = _create_confinement(private_directories) if settings["is_confined"] else None
    except (OSError, RuntimeError) as error:  # pyseccomp raises RuntimeError if libseccomp is missing.
        _send_message(control_socket, {"confinement_error": str(error)})
    else:
        _serve_commands(control_socket, confinement, settings["preload_modules"])
