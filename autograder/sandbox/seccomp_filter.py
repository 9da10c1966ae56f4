"""The allowlist of system calls for a submission. All others fail with EPERM.

No allowed call opens a network socket, sends a signal, starts a process or changes a file's mode, owner or timestamps.
"""

import errno
import fcntl
import os
import socket
import termios

import pyseccomp as seccomp

_ALLOWED_SYSCALLS = """
    read readv pread64 preadv write writev pwrite64 pwritev lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    ftruncate fsync fdatasync sendfile umask fadvise64
    brk mmap munmap mremap mprotect madvise msync mbind get_mempolicy
    futex set_robust_list set_tid_address rseq membarrier sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend sigaltstack restart_syscall alarm setitimer getitimer
    nanosleep clock_nanosleep pause clock_gettime clock_getres gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom getsockname getsockopt
    getpid getppid gettid getuid geteuid getgid getegid getgroups getrlimit uname sysinfo getrandom
    exit exit_group
""".split()  # noqa: SIM905

_CLONE_THREAD = 0x10000
_SOCKET_TYPE_MASK = 0xF
_ALLOWED_IOCTLS = (
    termios.TCGETS,
    termios.TIOCGWINSZ,
    termios.FIOCLEX,
    termios.FIONCLEX,
    termios.FIONBIO,
    termios.FIONREAD,
)
# F_SETOWN is omitted because it signals a process, and leases because they block other processes.
_ALLOWED_FCNTLS = (
    *(fcntl.F_DUPFD, fcntl.F_DUPFD_CLOEXEC, fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_SETFL),
    *(fcntl.F_GETLK, fcntl.F_OFD_GETLK),
)
_LOCKING_FCNTLS = (fcntl.F_SETLK, fcntl.F_SETLKW, fcntl.F_OFD_SETLK, fcntl.F_OFD_SETLKW)


def build_seccomp_filter() -> seccomp.SyscallFilter:
    """Return the filter without loading it."""
    syscall_filter = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow_syscall(name: str, *conditions: seccomp.Arg) -> None:
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:  # An older libseccomp lacks a few names.
            syscall_filter.add_rule(seccomp.ALLOW, name, *conditions)

    def match_masked(argument_index: int, mask: int, value: int) -> seccomp.Arg:
        return seccomp.Arg(argument_index, seccomp.MASKED_EQ, mask, value)

    for name in _ALLOWED_SYSCALLS:
        allow_syscall(name)
    for name, flags_index in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets O_TRUNC truncate a file that is opened read-only.
        allow_syscall(name, match_masked(flags_index, os.O_TRUNC, 0))
        for access_mode in (os.O_WRONLY, os.O_RDWR):
            allow_syscall(name, match_masked(flags_index, os.O_ACCMODE, access_mode))
    for name, commands in (("ioctl", _ALLOWED_IOCTLS), ("fcntl", _ALLOWED_FCNTLS)):
        for command in commands:
            allow_syscall(name, seccomp.Arg(1, seccomp.EQ, command))
    # SQLite and HDF5 need locks to succeed, but a real lock on a shared file could block another process. A submission
    # is the only process in its directory, so these calls return 0 and lock nothing.
    syscall_filter.add_rule(seccomp.ERRNO(0), "flock")
    for command in _LOCKING_FCNTLS:
        syscall_filter.add_rule(seccomp.ERRNO(0), "fcntl", seccomp.Arg(1, seccomp.EQ, command))
    allow_syscall("clone", match_masked(0, _CLONE_THREAD, _CLONE_THREAD))
    # seccomp cannot inspect the flags of clone3, which are behind a pointer. ENOSYS makes libc fall back to clone.
    syscall_filter.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    allow_syscall("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    # asyncio needs a socket pair. Unlike a datagram socket, a stream socket cannot send to another address.
    allow_syscall(
        "socketpair", seccomp.Arg(0, seccomp.EQ, socket.AF_UNIX), match_masked(1, _SOCKET_TYPE_MASK, socket.SOCK_STREAM)
    )
    return syscall_filter
