"""Executes jobs on an existing Dask cluster, with one sandbox on each worker.

A worker receives a submission and its data. The checks, the course secret and the gradebook stay on the client.
"""

import asyncio
import hashlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

from autograder import __version__
from autograder.errors import GoodfitError
from autograder.kit.protocol import ExecutionRecord, Job
from autograder.kit.supervision.supervisor import RunnerError
from autograder.sandbox.client import Sandbox, SandboxMode
from autograder.utils.versions import describe_version_differences, get_installed_versions

try:
    import distributed
except ImportError:
    raise GoodfitError('--cluster needs Dask. Install goodfit with its extra: pip install ".[cluster]"') from None

_CONNECT_TIMEOUT_SECONDS = 10
_FIRST_WORKER_TIMEOUT_SECONDS = 600


class _SandboxWorkerPlugin(distributed.WorkerPlugin):
    """Starts a sandbox on a worker. Dask also installs the plugin on workers that join or restart later.

    Jobs require a Dask resource with the plugin's name. A worker provides it only if its library versions match and
    its sandbox passes the self-test.
    """

    idempotent = True

    def __init__(self, versions: Mapping[str, str], mode: SandboxMode, preload_modules: Sequence[str]) -> None:
        self.expected_versions = {**versions, "goodfit": __version__}
        self.mode, self.preload_modules = mode, preload_modules
        settings_hash = hashlib.sha256(repr((self.expected_versions, mode, preload_modules)).encode()).hexdigest()
        self.name = f"goodfit-{settings_hash[:12]}"
        self.rejection_reason: str | None = None
        self.sandbox: Sandbox | None = None

    async def setup(self, worker: Any) -> None:
        actual_versions = get_installed_versions() | {"goodfit": __version__}
        self.rejection_reason = describe_version_differences(self.expected_versions, actual_versions) or None
        if self.rejection_reason is None:
            try:
                self.sandbox = Sandbox(self.mode, preload_modules=self.preload_modules)
                await asyncio.to_thread(self.sandbox.wait_until_ready)
                await worker.set_resources(**{self.name: _get_thread_count(worker)})
            except GoodfitError as error:
                self.rejection_reason = str(error)

    def teardown(self, worker: Any) -> None:
        if self.sandbox is not None:
            self.sandbox.close()


def _get_thread_count(worker: Any) -> int:
    return worker.identity()["nthreads"]


def _get_worker_status(plugin_name: str, dask_worker: Any) -> tuple[str | None, int]:
    """Return the worker's rejection reason, if any, and its thread count. Dask passes `dask_worker` by name."""
    return dask_worker.plugins[plugin_name].rejection_reason, _get_thread_count(dask_worker)


def _execute_job_on_worker(plugin_name: str, job: Job) -> str:
    """Return the job's execution record as JSON."""
    plugin: Any = distributed.get_worker().plugins[plugin_name]
    return plugin.sandbox.execute_job(job).model_dump_json()


class DaskExecutor:
    """Executes jobs on the workers of a Dask scheduler.

    Args:
        address: The scheduler's address.
        versions: The version of each pinned package that a worker must have.
        mode: The sandbox mode on each worker.
        preload_modules: Additional modules for each worker's fork server to import.
        warn: Receives a warning for each rejected worker.

    Attributes:
        slot_count: The number of jobs that the accepted workers can execute at once.
    """

    def __init__(
        self,
        address: str,
        versions: Mapping[str, str],
        mode: SandboxMode,
        preload_modules: Sequence[str],
        warn: Callable[[str], None],
    ) -> None:
        self._plugin = _SandboxWorkerPlugin(versions, mode, preload_modules)
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_TIMEOUT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise GoodfitError(f"No Dask scheduler answers at {address}: {error}") from None
        try:
            self.slot_count = self._register_plugin(warn)
        except BaseException:
            self._client.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception_info: object) -> None:
        self._client.close()

    def execute_job(self, job: Job) -> ExecutionRecord:
        """Execute `job` on an accepted worker, and return its record."""
        name = self._plugin.name
        future = self._client.submit(_execute_job_on_worker, name, job, pure=False, resources={name: 1}, retries=2)
        try:
            return ExecutionRecord.model_validate_json(future.result())
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise RunnerError(f"the cluster lost this submission ({type(error).__name__}); grade again") from error

    def _register_plugin(self, warn: Callable[[str], None]) -> int:
        """Install the plugin on every worker, and return the total thread count of the accepted workers."""
        try:
            self._client.wait_for_workers(1, timeout=_FIRST_WORKER_TIMEOUT_SECONDS)
            self._client.register_plugin(self._plugin)
            statuses = self._client.run(_get_worker_status, self._plugin.name)
        except (TimeoutError, ImportError) as error:
            raise GoodfitError(f"The cluster needs workers, each with goodfit installed: {error}") from None
        for worker_address, (rejection_reason, _) in statuses.items():
            if rejection_reason:
                warn(f"The worker {worker_address} is refused: {rejection_reason}")
        slot_count = sum(thread_count for rejection_reason, thread_count in statuses.values() if not rejection_reason)
        if not slot_count:
            raise GoodfitError(
                "Every worker was refused. Install the versions in the handout's requirements.txt on them."
            )
        return slot_count
