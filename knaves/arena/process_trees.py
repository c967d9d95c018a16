"""Child processes that end together with every process that they started, however they or their parent end.

On Windows a job object holds the tree. Elsewhere the tree is a process group. A process can leave its group, so on
Linux a supervisor also adopts the tree's orphans, which lets it find and kill every one of them.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

import psutil  # type: ignore[import-untyped]

POLL_SECONDS = 0.1
# How long a tree may go on after its parent has died, so that a process that is ending can still flush its files.
ORPHAN_SECONDS = 0.5
SUPERVISOR_SECONDS = 5
# A process may start others while it is being killed, so killing is repeated. One that we may not kill never goes.
KILL_ROUNDS = 20
_PR_SET_CHILD_SUBREAPER = 36
_FIRST_WINDOWS_EXCEPTION = 0xC0000000


class ProcessTree:
    """A command with pipes to its standard input and output. `supervised` says that it calls `fork_supervisor`."""

    def __init__(
        self,
        command: str | Sequence[str],
        environment: Mapping[str, str] | None = None,
        *,
        errors: IO[bytes] | None = None,
        supervised: bool = False,
    ) -> None:
        self._supervised, self._killed, self._lock = supervised, False, threading.Lock()
        options: dict[str, Any] = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "stderr": errors,
            "env": environment,
        }
        if sys.platform == "win32":
            from knaves.arena.windows_job import CREATE_SUSPENDED, WindowsJob

            # It waits until it is in the job, so that nothing it starts can escape. Its own group keeps Ctrl+C from it.
            flags = CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            self._job = WindowsJob()
            self.root = subprocess.Popen(command, creationflags=flags, **options)
            try:
                self._job.add(self.root.pid)
            except OSError:
                self.root.kill()
                raise
            psutil.Process(self.root.pid).resume()
        else:
            self.root = subprocess.Popen(command, start_new_session=True, **options)
        assert self.root.stdin and self.root.stdout
        self.input: IO[bytes] = self.root.stdin
        self.output: IO[bytes] = self.root.stdout

    def send(self, data: bytes) -> None:
        """Does nothing if the process has ended, since its exit status tells more than a broken pipe does."""
        with suppress(OSError):
            self.input.write(data)
            self.input.flush()

    def close(self, seconds: float) -> None:
        """Ends its input, gives it this long to exit by itself, and then kills whatever is left of the tree."""
        try:
            with suppress(OSError):
                self.input.close()
            with suppress(subprocess.TimeoutExpired):
                self.root.wait(seconds)
        finally:
            self.kill()
            self.output.close()

    def kill(self) -> None:
        """Any thread may call this, any number of times."""
        with self._lock:
            if self._killed:
                return
            if sys.platform == "win32":
                self._job.close()
            else:
                if self._supervised:
                    self.root.terminate()
                    with suppress(subprocess.TimeoutExpired):
                        self.root.wait(SUPERVISOR_SECONDS)
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.root.pid, signal.SIGKILL)
            self.root.wait()
            self._killed = True

    def wait_for_ending(self) -> str:
        """How the command ended, in words that follow a player's name."""
        status = self.root.wait()
        if status >= _FIRST_WINDOWS_EXCEPTION:
            return f"crashed (exception {status:#x})"
        return f"crashed ({signal.strsignal(-status)})" if status < 0 else f"exited with status {status}"


def descendants() -> set[psutil.Process]:
    """Every process that this one has started, directly or not."""
    if sys.platform == "linux":
        try:  # Having no child at all is far quicker to find out than the list is.
            os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            return set()
    return set(psutil.Process().children(recursive=True))


def kill_descendants() -> None:
    for _ in range(KILL_ROUNDS):
        if not (killed := _signal_descendants()):
            return
        psutil.wait_procs(killed, POLL_SECONDS)


def _signal_descendants(*handler_arguments: object) -> set[psutil.Process]:
    found = descendants()
    for process in found:
        with suppress(psutil.Error):
            process.kill()
    return found


def fork_supervisor(parent_id: int) -> None:
    """Returns in a new child process, while this one stays behind to kill the child's tree and then exit as it did.

    The tree is killed when the child exits, on SIGTERM, or when the process `parent_id` has gone. The supervisor runs
    none of the user's code, so no hung or crashed player can stop it. Windows needs none, as the job does all this.
    """
    if sys.platform == "win32":
        return
    _adopt_orphans()
    child_id = os.fork()
    if child_id == 0:
        _adopt_orphans()
        return
    signal.signal(signal.SIGTERM, _signal_descendants)
    os.close(0)
    os.close(1)
    threading.Thread(target=_kill_tree_after, args=(parent_id,), daemon=True).start()
    while (ended := os.wait())[0] != child_id:
        pass
    kill_descendants()
    if os.getppid() != parent_id:
        os.killpg(0, signal.SIGKILL)  # Where orphans cannot be adopted, the group is the only way to reach them.
    if (status := os.waitstatus_to_exitcode(ended[1])) < 0:
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A core dump of the supervisor would replace the child's.
        with suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        signal.raise_signal(-status)
    os._exit(status)


def _adopt_orphans() -> None:
    """Has Linux make this process the parent of any descendant whose own parent has ended."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def _kill_tree_after(parent_id: int) -> None:
    while os.getppid() == parent_id:
        time.sleep(POLL_SECONDS)
    time.sleep(ORPHAN_SECONDS)
    _signal_descendants()
