"""The limits of a real server, on the loopback address."""

import contextlib
import http.client
import resource
from urllib.parse import urlsplit

from autograder.web.request_bodies import _LimitedBuffer
from tests.web.clients import STUDENT_URL, HttpClient, start_portal


@contextlib.contextmanager
def set_open_file_limit(soft_limit):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft_limit, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)


def test_connections_beyond_the_select_limit_are_served(released_course):
    with contextlib.ExitStack() as stack:
        with set_open_file_limit(1024):  # The server inherits the usual default.
            _, portal_url = stack.enter_context(start_portal(released_course.root))
        stack.enter_context(set_open_file_limit(4096))
        connections = [http.client.HTTPConnection(urlsplit(portal_url).netloc, timeout=60) for _ in range(1100)]
        for connection in connections:
            stack.callback(connection.close)
            connection.request("GET", "/sign-in")
        assert {connection.getresponse().status for connection in connections} == {200}


def test_upload_far_over_the_limit_gets_the_size_page_until_the_limit_is_raised(released_course):
    released_course.edit_file("course.toml", "file_mb = 50", "file_mb = 1")
    content = bytes(12 * 2**20)
    with start_portal(released_course.root) as (_, portal_url):
        client = HttpClient(portal_url, released_course.run_command("links", "--student", "s2").split(",")[-1])
        assert "the limit is 1 MB" in client.upload_file("quadratic", content).text
        assert client.get(STUDENT_URL).status_code == 200
        released_course.edit_file("course.toml", "file_mb = 1", "file_mb = 13")
        assert client.upload_file("quadratic", content, allow_redirects=False).status_code == 303


def test_bytes_over_the_limit_are_counted_but_not_stored():
    buffer = _LimitedBuffer(overflow_bytes=1000, max_bytes=8)
    for _ in range(5):
        buffer.append(b"abcd")
    assert len(buffer) == 20
    assert buffer.getfile().read() == b"abcdabcd"
