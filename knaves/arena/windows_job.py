"""A Windows job object: a set of processes that the system kills when the job is closed or its owner ends.

Every process that a member starts becomes a member too. The structures and constants are those of `winnt.h`.
"""

import ctypes
import sys
from typing import Any

CREATE_SUSPENDED = 0x4
_JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
_JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
_PROCESS_SET_QUOTA_AND_TERMINATE = 0x0100 | 0x0001


class _BasicLimitInformation(ctypes.Structure):
    _fields_ = (
        ("PerProcessUserTimeLimit", ctypes.c_int64),
        ("PerJobUserTimeLimit", ctypes.c_int64),
        ("LimitFlags", ctypes.c_uint32),
        ("MinimumWorkingSetSize", ctypes.c_size_t),
        ("MaximumWorkingSetSize", ctypes.c_size_t),
        ("ActiveProcessLimit", ctypes.c_uint32),
        ("Affinity", ctypes.c_size_t),
        ("PriorityClass", ctypes.c_uint32),
        ("SchedulingClass", ctypes.c_uint32),
    )


class _ExtendedLimitInformation(ctypes.Structure):
    _fields_ = (
        ("BasicLimitInformation", _BasicLimitInformation),
        ("IoInfo", ctypes.c_uint64 * 6),
        ("ProcessMemoryLimit", ctypes.c_size_t),
        ("JobMemoryLimit", ctypes.c_size_t),
        ("PeakProcessMemoryUsed", ctypes.c_size_t),
        ("PeakJobMemoryUsed", ctypes.c_size_t),
    )


def _call(name: str, *arguments: object, returns: Any = ctypes.c_int) -> int:
    """Calls a function of kernel32 that returns zero when it fails."""
    result = 0
    if sys.platform == "win32":
        function = getattr(ctypes.WinDLL("kernel32", use_last_error=True), name)
        function.restype = returns
        if not (result := function(*arguments)):
            raise ctypes.WinError(ctypes.get_last_error())
    return result


class WindowsJob:
    def __init__(self) -> None:
        self._handle = ctypes.c_void_p(_call("CreateJobObjectW", None, None, returns=ctypes.c_void_p))
        limits = _ExtendedLimitInformation()
        limits.BasicLimitInformation.LimitFlags = _JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        kind = _JOB_OBJECT_EXTENDED_LIMIT_INFORMATION
        _call("SetInformationJobObject", self._handle, kind, ctypes.byref(limits), ctypes.sizeof(limits))

    def add(self, process_id: int) -> None:
        opened = _call("OpenProcess", _PROCESS_SET_QUOTA_AND_TERMINATE, False, process_id, returns=ctypes.c_void_p)
        try:
            _call("AssignProcessToJobObject", self._handle, ctypes.c_void_p(opened))
        finally:
            _call("CloseHandle", ctypes.c_void_p(opened))

    def close(self) -> None:
        """Kills every member."""
        _call("TerminateJobObject", self._handle, 1)
        _call("CloseHandle", self._handle)
