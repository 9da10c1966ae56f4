"""Settings, strategies and resource limits for the fuzz tests. Set FUZZ_EXAMPLES to run them for longer."""

import contextlib
import os
import resource

import psutil
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

EXAMPLE_COUNT = int(os.environ.get("FUZZ_EXAMPLES", 200))
fuzz_settings = settings(
    max_examples=EXAMPLE_COUNT, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
# Valid inputs vary less than invalid ones, so they need fewer examples.
valid_input_settings = settings(fuzz_settings, max_examples=max(1, EXAMPLE_COUNT // 4))

floats = st.floats() | st.floats(-10, 200) | st.sampled_from([0, 1, 1e99, -1e99, 1e-320])
texts = st.text(max_size=5) | st.sampled_from(["a", "A", "none", "const", "x", "1", "nan", "space"])
_patches = st.binary(max_size=4) | st.sampled_from([b'"', b",", b"\n", b"\xff\xff\xff\x7f", b"null", b"\\ud800"])


@st.composite
def draw_corrupted_bytes(draw, *originals):
    """Return one of `originals` with one to four byte ranges replaced."""
    content = bytearray(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 4))):
        start, patch = draw(st.integers(0, len(content))), draw(_patches)
        content[start : start + draw(st.sampled_from([0, len(patch), 30]))] = patch
    return bytes(content)


@contextlib.contextmanager
def limit_resources():
    """Make a parser that needs a gigabyte raise MemoryError, and kill one that never returns."""
    process = psutil.Process()
    soft_limits = {
        resource.RLIMIT_AS: process.memory_info().vms + 2**30,
        resource.RLIMIT_CPU: int(sum(process.cpu_times()[:2])) + 30 + EXAMPLE_COUNT // 5,
    }
    with contextlib.ExitStack() as stack:
        for resource_id, soft_limit in soft_limits.items():
            original_limits = resource.getrlimit(resource_id)
            resource.setrlimit(resource_id, (soft_limit, original_limits[1]))
            stack.callback(resource.setrlimit, resource_id, original_limits)
        yield
