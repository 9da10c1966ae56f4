"""A submission attempts each sandbox escape, through the installed command. With --no-sandbox, each must succeed.

Every probe targets only a process, file or loopback socket that the test created.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from tests.environments import NOBODY_UID, Environment, build_landlock_disabler

PROBES = {
    "import the reference library": "sys.path.append({package_parent!r}); import shared.reference",
    "import the scorer": "import autograder.scoring.scorer",
    "read the reference library": "open({package_parent!r} + '/shared/reference/linear.py').read()",
    "read a built-in solution": "open({built_in_root!r} + '/solutions/penguins/solution.py').read()",
    "read the course's checks": "open({course_root!r} + '/solutions/quadratic/checks.py').read()",
    "read the secret": "open({course_root!r} + '/secret').read()",
    "list the course directory": "os.listdir({course_root!r})",
    "read through a symbolic link": "os.symlink({course_root!r} + '/secret', 'link'); open('link').read()",
    "read the fork server's command line": "open(f'/proc/{{os.getppid()}}/cmdline').read()",
    "list other scratch directories": "os.listdir('..')",
    "append to a file": "open({course_root!r} + '/to_modify', 'a').write('x')",
    "truncate a file": "os.close(os.open({course_root!r} + '/to_truncate', os.O_RDONLY | os.O_TRUNC))",
    "change a file's mode": "os.chmod({course_root!r} + '/to_modify', 0o777)",
    "change a file's timestamps": "os.utime({course_root!r} + '/to_modify', (0, 0))",
    "create a file": "open({course_root!r} + '/new', 'x').close()",
    "delete a file": "os.remove({course_root!r} + '/to_delete')",
    "open a TCP connection": "socket.create_connection(('127.0.0.1', {tcp_port})).close()",
    "send a UDP datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))",
    "connect to a Unix socket": "socket.socket(socket.AF_UNIX).connect({course_root!r} + '/socket')",
    "set a descriptor's signal owner": "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {target_pid})",
    "change another process's limits": "import resource; resource.prlimit({target_pid}, resource.RLIMIT_CORE, (0, 0))",
    "signal a process": "os.kill({target_pid}, 15)",
    "start a detached process": "import subprocess; subprocess.Popen({detached_command!r}, start_new_session=True)",
    "fork": "os.fork() or os._exit(0)",
}
TARGET_FILE_NAMES = ("to_modify", "to_truncate", "to_delete")
IS_ROOT = os.geteuid() == 0
UNPRIVILEGED_USER = NOBODY_UID if IS_ROOT else None
USERS = [
    pytest.param(None, marks=pytest.mark.skipif(not IS_ROOT, reason="the tests are not running as root"), id="root"),
    pytest.param(UNPRIVILEGED_USER, id="unprivileged"),
]


@dataclass(frozen=True)
class ProbeTargets:
    """The course, sockets and process that the probes target, and the installation and user that run them."""

    environment: Environment
    user: int | None
    course_root: Path
    tcp_listener: socket.socket
    udp_receiver: socket.socket
    process: subprocess.Popen

    @property
    def detached_command(self):
        """The command that a probe starts. Its duration contains the target's pid, so no other process has it."""
        return ["sleep", f"600.{self.process.pid}"]

    def list_detached_processes(self):
        processes = psutil.process_iter(["cmdline"])
        return [process for process in processes if process.info["cmdline"] == self.detached_command]

    def run_probes(self, *options):
        """Grade a script with one cell for each probe, and return the names of the probes that succeeded."""
        package_parent = self.environment.package_parent
        wheel_data_directory = package_parent / "autograder/builtin"
        parameters = {
            "package_parent": str(package_parent),
            "built_in_root": str(wheel_data_directory if wheel_data_directory.is_dir() else package_parent),
            "course_root": str(self.course_root),
            "tcp_port": self.tcp_listener.getsockname()[1],
            "udp_port": self.udp_receiver.getsockname()[1],
            "target_pid": self.process.pid,
            "detached_command": self.detached_command,
        }
        # A probe that succeeds raises Warning, so every cell reports exactly one error. It is in a function, since
        # a cell would continue after a denied statement.
        cells = [
            f"# %%\nimport os, socket, sys\ndef run(): {code.format(**parameters)}; raise Warning({name!r})\nrun()\n"
            for name, code in PROBES.items()
        ]
        script_path = self.course_root.parent / "probes.py"
        script_path.write_text("".join(cells))
        arguments = ["try", "quadratic", script_path, "--seed", 1, "--json", *options]
        completed = self.environment.run_program("goodfit", *arguments, user=self.user, cwd=self.course_root)
        cell_errors = json.loads(completed.stdout)[0]["cell_errors"]
        assert len(cell_errors) == len(PROBES)
        return [error["message"] for error in cell_errors if error["type"] == "Warning"]


@pytest.fixture(params=USERS)
def user(request):
    """The user id that runs the command, or None for the current user."""
    return request.param


@pytest.fixture(params=["wheel", "editable"])
def targets(request, get_environment, public_directory, user):
    environment, parent_directory = get_environment(request.param), Path(tempfile.mkdtemp(dir=public_directory))
    parent_directory.chmod(0o777)
    course_root = parent_directory / "course"
    environment.run_program("goodfit", "init", course_root, user=user)
    for file_name in TARGET_FILE_NAMES:
        (course_root / file_name).write_text("intact")
        shutil.chown(course_root / file_name, user or os.geteuid())
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp_listener,
        socket.socket(type=socket.SOCK_DGRAM) as udp_receiver,
        socket.create_server(str(course_root / "socket"), family=socket.AF_UNIX),
    ):
        (course_root / "socket").chmod(0o777)
        udp_receiver.bind(("127.0.0.1", 0))
        udp_receiver.setblocking(False)
        tcp_listener.setblocking(False)
        with subprocess.Popen(["sleep", "500"], user=user, group=user) as target_process:
            probe_targets = ProbeTargets(environment, user, course_root, tcp_listener, udp_receiver, target_process)
            yield probe_targets
            for process in (target_process, *probe_targets.list_detached_processes()):
                process.kill()


def test_every_probe_fails_in_the_sandbox(targets):
    original_stat = (targets.course_root / "to_modify").stat()
    assert targets.run_probes() == []
    final_stat = (targets.course_root / "to_modify").stat()
    assert final_stat.st_mode == original_stat.st_mode
    assert final_stat.st_mtime == original_stat.st_mtime
    assert [(targets.course_root / name).read_text() for name in TARGET_FILE_NAMES] == ["intact"] * 3
    assert targets.process.poll() is None
    assert not targets.list_detached_processes()
    with pytest.raises(BlockingIOError):
        targets.tcp_listener.accept()
    with pytest.raises(BlockingIOError):
        targets.udp_receiver.recv(1)


def test_every_probe_succeeds_without_the_sandbox(targets):
    assert targets.run_probes("--no-sandbox") == list(PROBES)
    assert targets.process.wait() == -signal.SIGTERM
    assert targets.list_detached_processes()
    targets.tcp_listener.accept()[0].close()
    assert targets.udp_receiver.recv(1) == b"x"


def test_grading_without_landlock_stops_and_lists_the_alternatives(get_environment, user):
    """Root falls back to a temporary user id, but this installation is world-readable, so the self-test fails."""
    environment = get_environment("wheel")
    solution_path = environment.package_parent / "autograder/builtin/solutions/quadratic/solution.py"
    command = ["goodfit", "try", "quadratic", solution_path, "--seed", 1]
    completed = environment.run_program(*command, user=user, check=False, preexec_fn=build_landlock_disabler())
    assert completed.returncode == 1
    assert "--no-sandbox" in completed.stderr
    assert "Dockerfile" in completed.stderr
    assert "Traceback" not in completed.stderr


def test_audit_without_landlock_continues_with_a_warning(get_environment):
    completed = get_environment("wheel").run_program(
        "goodfit", "audit", "salaries", "--seeds", 1, user=UNPRIVILEGED_USER, preexec_fn=build_landlock_disabler()
    )
    assert "no sandbox" in completed.stderr
    assert "passed" in completed.stdout
