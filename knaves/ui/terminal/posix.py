"""Input on Unix: one `select` over the keyboard, signals and finished work, so that waiting costs nothing."""

import curses
import os
import select
import signal
import socket
import subprocess
import sys
import termios
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from knaves.ui.terminal.display import Display
from knaves.ui.terminal.keys import REDRAW, Decoder, Event

# Mouse clicks, their long form for wide windows, and marks around pasted text.
_REPORTS = (1000, 1006, 2004)
_ENDING = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2, signal.SIGALRM)
_NOTED = (signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)
_INPUT_FLAGS, _CONTROL_CHARACTERS = 0, 6


def _end(number: int, frame: FrameType | None = None) -> None:
    raise SystemExit(128 + number)


def _note(number: int, frame: FrameType | None) -> None:
    """Does nothing: Python has already written the signal's number to the wake-up socket."""


@contextmanager
def _way_back() -> Iterator[None]:
    """Where no shell started the program, as under `ssh -t` or `xterm -e`, there is no `fg`: Enter stands in for it."""
    if os.getsid(0) != os.getpgrp():
        yield
        return
    script = "trap 'kill -CONT $PPID' EXIT INT HUP; echo 'Suspended. Press Enter to go on.'; read line"
    with subprocess.Popen(["/bin/sh", "-c", script]) as waiter:
        try:
            yield
        finally:
            waiter.kill()


class PosixKeyboard:
    def __init__(self, display: Display) -> None:
        self._display = display
        self._input = sys.stdin.fileno()
        self._decoder = Decoder()
        self._alarm, self._waker = socket.socketpair()
        self._alarm.setblocking(False)
        self._waker.setblocking(False)
        self._old_waker = signal.set_wakeup_fd(self._waker.fileno(), warn_on_full_buffer=False)
        handlers = dict.fromkeys(_ENDING, _end) | dict.fromkeys(_NOTED, _note)
        self._old_handlers = {number: signal.signal(number, handler) for number, handler in handlers.items()}
        self._free_control_keys()
        self._set_reports(True)

    def close(self) -> None:
        self._set_reports(False)
        with suppress(termios.error):
            self.take_typed()
        self._display.close()
        signal.set_wakeup_fd(self._old_waker)
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        self._alarm.close()
        self._waker.close()

    def wake(self) -> None:
        with suppress(OSError):
            self._waker.send(b"\0")

    def take_typed(self) -> list[Event]:
        events: list[Event] = []
        while select.select([self._input], [], [], 0)[0] and (data := self._read()):
            events += self._decoder.feed(data)
        return events

    def wait(self, seconds: float | None, working: bool) -> list[Event]:
        sources: list[int] = [self._input, self._alarm.fileno()]
        ready = select.select(sources, [], [], self._decoder.patience(seconds))[0]
        if self._alarm.fileno() in ready:
            return self._obey(self._signals())
        if not ready:
            return self._decoder.feed(b"")
        if not (data := self._read()):
            _end(signal.SIGHUP)
        return self._decoder.feed(data)

    def _read(self) -> bytes:
        """The bytes that have arrived. Empty once the terminal has closed."""
        try:
            return os.read(self._input, 65536)
        except OSError:
            return b""

    def _signals(self) -> bytes:
        try:
            return self._alarm.recv(4096)
        except BlockingIOError:
            return b""

    def _obey(self, signals: bytes) -> list[Event]:
        if signals.rfind(signal.SIGTSTP) > signals.rfind(signal.SIGCONT):
            self._give_back()
            self._stop()
        if signal.SIGTSTP in signals or signal.SIGCONT in signals:
            self._take_over()
        return [REDRAW] if any(number in signals for number in _NOTED) else []

    def suspend(self) -> None:
        self._give_back()
        os.killpg(0, signal.SIGTSTP)  # The whole group stops, so that a script that started us does too.
        self._stop()
        self._take_over()

    def _stop(self) -> None:
        with _way_back():
            if signal.SIGCONT not in self._signals():
                os.kill(os.getpid(), signal.SIGSTOP)

    def _give_back(self) -> None:
        self._set_reports(False)
        self._display.close()

    def _take_over(self) -> None:
        with suppress(curses.error):
            curses.reset_prog_mode()
        self._set_reports(True)

    def _free_control_keys(self) -> None:
        """Makes Ctrl+Z and Ctrl+S plain keys: the first is undo, and the second would freeze the table."""
        modes = termios.tcgetattr(self._input)
        modes[_INPUT_FLAGS] &= ~termios.IXON
        disabled = os.fpathconf(self._input, "PC_VDISABLE")
        for name in ("VSUSP", "VDSUSP", "VQUIT", "VLNEXT", "VDISCARD"):
            if hasattr(termios, name):
                modes[_CONTROL_CHARACTERS][getattr(termios, name)] = bytes([disabled])
        termios.tcsetattr(self._input, termios.TCSANOW, modes)
        curses.def_prog_mode()

    def _set_reports(self, on: bool) -> None:
        if curses.tigetstr("kmous"):
            with suppress(OSError):
                os.write(
                    sys.stdout.fileno(), "".join(f"\x1b[?{mode}{'h' if on else 'l'}" for mode in _REPORTS).encode()
                )
