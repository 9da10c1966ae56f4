"""Runs the portal under waitress."""

import logging
import resource
import sys
from collections.abc import Callable
from typing import Any

from waitress.server import BaseWSGIServer, create_server

from autograder.course.directory import Course
from autograder.errors import GoodfitError
from autograder.utils.parallel import count_cores
from autograder.web.request_bodies import create_channel_class
from autograder.workflows.grader_factory import create_sandbox

_THREAD_COUNT = 48  # Most of the threads only wait for a grading result.
_MAX_OPEN_FILES = 4096


def serve_portal(
    course: Course,
    host: str,
    port: int,
    *,
    job_count: int | None,
    behind_proxy: bool,
    report_url: Callable[[str], None],
) -> None:
    """Serve until interrupted. `report_url` is called with the portal's URL once it accepts requests."""
    logging.basicConfig(format="%(asctime)s %(message)s")
    with create_sandbox(course, "required") as sandbox:
        # Flask and the scientific libraries load while the sandbox warms up.
        from autograder.web.app import create_app, get_max_request_bytes
        from autograder.workflows.upload_queue import UploadQueue

        upload_queue = UploadQueue(course, sandbox, job_count or count_cores())
        app = create_app(course, upload_queue, use_https=behind_proxy)
        dispatchers: dict[int, Any] = {}
        try:
            server: Any = create_server(
                app,
                map=dispatchers,
                host=host,
                port=port,
                threads=_THREAD_COUNT,
                # The other descriptors are for buffered uploads, the gradebook and the sandbox.
                connection_limit=_raise_open_file_limit() // 2,
                asyncore_use_poll=True,  # select() fails on a descriptor above 1023.
                max_request_body_size=sys.maxsize,  # The channel class limits what is stored.
                ident="goodfit",
                url_scheme="https" if behind_proxy else "http",
            )
        except (OSError, ValueError) as error:
            raise GoodfitError(f"Cannot listen on {host}, port {port}: {error}. Choose another with --port.") from None
        channel_class = create_channel_class(lambda: get_max_request_bytes(upload_queue.course_reloader.load_course()))
        for dispatcher in dispatchers.values():  # There is one listener for each address of `host`.
            if isinstance(dispatcher, BaseWSGIServer):
                dispatcher.channel_class = channel_class
        upload_queue.preload_graders()
        sandbox.wait_until_ready()
        with upload_queue:
            report_url(f"http://{host}:{getattr(server, 'effective_port', port)}/")
            server.run()


def _raise_open_file_limit() -> int:
    """Raise the soft limit, which is often 1024, and return the number of descriptors that the portal may use."""
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    file_limit = min(_MAX_OPEN_FILES, hard_limit)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, file_limit), hard_limit))
    return file_limit
