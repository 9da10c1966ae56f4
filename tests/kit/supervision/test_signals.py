"""The module under test sees only mocks of `os` and `signal`, so no test here can send a real signal."""

import errno
from signal import SIGKILL, SIGTERM
from unittest.mock import Mock

import pytest

from autograder.kit.supervision import signals
from autograder.kit.supervision.signals import ProcessHandle

PID, PIDFD = 4321, 77


@pytest.fixture(autouse=True)
def mock_os(monkeypatch):
    mock = Mock(spec=["pidfd_open", "kill", "killpg", "close"])
    mock.pidfd_open.return_value = PIDFD
    monkeypatch.setattr(signals, "os", mock)
    return mock


@pytest.fixture(autouse=True)
def mock_signal(monkeypatch):
    mock = Mock(spec=["pidfd_send_signal"])
    monkeypatch.setattr(signals, "signal", mock)
    return mock


@pytest.mark.parametrize("pid", [1, 0, -1, -9])
def test_pid_below_2_is_refused_before_any_system_call(mock_os, mock_signal, pid):
    with pytest.raises(ValueError, match=f"process id {pid}:"):
        ProcessHandle(pid)
    assert mock_os.mock_calls == []
    assert mock_signal.mock_calls == []


def test_signal_uses_the_pidfd_if_available(mock_os, mock_signal):
    ProcessHandle(PID).kill_process()
    mock_os.pidfd_open.assert_called_once_with(PID)
    mock_signal.pidfd_send_signal.assert_called_once_with(PIDFD, SIGKILL)
    mock_os.kill.assert_not_called()


@pytest.mark.parametrize("error_name", ["ENOSYS", "EPERM"])
def test_signal_falls_back_to_kill_if_pidfd_open_is_unavailable(mock_os, mock_signal, error_name):
    mock_os.pidfd_open.side_effect = OSError(getattr(errno, error_name), error_name)
    ProcessHandle(PID).send_signal(SIGTERM)
    mock_os.kill.assert_called_once_with(PID, SIGTERM)
    mock_signal.pidfd_send_signal.assert_not_called()


def test_signal_falls_back_to_kill_if_pidfd_send_signal_is_unavailable(mock_os, mock_signal):
    mock_signal.pidfd_send_signal.side_effect = OSError(errno.ENOSYS, "ENOSYS")
    ProcessHandle(PID).send_signal(SIGTERM)
    mock_os.kill.assert_called_once_with(PID, SIGTERM)


def test_signal_falls_back_to_kill_on_a_platform_without_pidfds(mock_os):
    del mock_os.pidfd_open
    ProcessHandle(PID).send_signal(SIGTERM)
    mock_os.kill.assert_called_once_with(PID, SIGTERM)


def test_signal_to_an_exited_process_does_not_fall_back_to_its_pid(mock_os, mock_signal):
    mock_signal.pidfd_send_signal.side_effect = ProcessLookupError(errno.ESRCH, "ESRCH")
    ProcessHandle(PID).kill_process()
    mock_os.kill.assert_not_called()


def test_handle_of_a_reaped_process_sends_no_signal(mock_os):
    mock_os.pidfd_open.side_effect = ProcessLookupError(errno.ESRCH, "ESRCH")
    handle = ProcessHandle(PID)
    handle.kill_process()
    handle.kill_process_group()
    mock_os.kill.assert_not_called()
    mock_os.killpg.assert_not_called()


def test_kill_process_group_signals_the_group_that_the_process_leads(mock_os):
    ProcessHandle(PID).kill_process_group()
    mock_os.killpg.assert_called_once_with(PID, SIGKILL)


def test_closed_handle_sends_no_signal(mock_os, mock_signal):
    handle = ProcessHandle(PID)
    handle.close()
    handle.kill_process()
    handle.kill_process_group()
    mock_signal.pidfd_send_signal.assert_not_called()
    mock_os.kill.assert_not_called()
    mock_os.killpg.assert_not_called()


def test_close_releases_the_pidfd_once(mock_os):
    handle = ProcessHandle(PID)
    handle.close()
    handle.close()
    mock_os.close.assert_called_once_with(PIDFD)
