"""What each token leads to: the host's menu, a guest's seat, or the watchers' view."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from secrets import compare_digest
from typing import Any

from knaves.session.hosted import HostedMatch
from knaves.storage import Storage
from knaves.storage.folder import OutOfReachError
from knaves.support.errors import KnavesError
from knaves.ui.app import App
from knaves.ui.screens.hosted_table import HostedSeatScreen, PacingScreen, WatcherScreen
from knaves.ui.screens.hosting import open_host
from knaves.ui.web.event_loop import Ticker
from knaves.ui.web.remote_app import RemoteApp
from knaves.ui.web.wire import CloseCode


class GuestStorage(Storage):
    """Has no folder that could be read, and keeps a guest's settings in memory."""

    def __init__(self, pace: str) -> None:
        super().__init__(Path(os.devnull), saving=False)
        self.change_settings(pace=pace)

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)


class Lobby:
    """`address` is what comes before the token in a guest's link. A table that was left open is taken up again."""

    def __init__(self, storage: Storage, host_token: str, address: str, is_reachable: bool) -> None:
        self.hosted: HostedMatch | None = None
        self.is_reachable = is_reachable
        self._host_token, self._address = host_token, address
        self._host = RemoteApp(App(storage), partial(open_host, self))
        self._pacing = App(storage)
        self._pacing.wake = Ticker(self._pace).wake
        self._host.app.wake = Ticker(self._host.tick).wake
        self._guests: dict[tuple[str, bool], RemoteApp] = {}
        self._reopen(storage)

    def _pace(self) -> float | None:
        app = self._pacing
        if app.screens and app.delay() == 0:
            app.step()
        return app.delay() if app.screens else None

    def _reopen(self, storage: Storage) -> None:
        for save in storage.saves():
            if save.kind == HostedMatch.kind and self.hosted:
                save.discard()  # The server stopped just as a rematch replaced it.
            elif save.kind == HostedMatch.kind:
                try:
                    self.open_table(HostedMatch.resume(storage, save))
                except OutOfReachError:
                    raise
                except KnavesError as error:
                    save.set_aside(str(error))

    def link(self, token: str) -> str:
        return f"{self._address}{token}/"

    def open_table(self, hosted: HostedMatch) -> None:
        self.hosted = hosted
        hosted.listeners.append(self._shut_withdrawn)
        self._pacing.push(PacingScreen(self._pacing, hosted))
        self.attendance_changed()

    def close_table(self) -> None:
        assert self.hosted
        self.hosted.close()
        self.hosted = None
        self._pacing.quit()
        self._shut_withdrawn()

    def _seat_of(self, token: str) -> int | None:
        tokens = self.hosted.tokens if self.hosted else {}
        return next((seat for seat, own in tokens.items() if _same(token, own)), None)

    def knows(self, token: str) -> bool:
        return _same(token, self._host_token) or self._seat_of(token) is not None

    def station(self, token: str, plain: bool) -> RemoteApp:
        """For a token that it `knows`. Watchers share a station, one for pages and one for plain lines."""
        hosted, seat = self.hosted, self._seat_of(token)
        if hosted is None or seat is None:
            assert token == self._host_token
            return self._host
        watching = seat not in hosted.sides
        if (key := (token, watching and plain)) not in self._guests:
            app = App(GuestStorage(hosted.storage.settings.pace))
            screen = partial(WatcherScreen, app, hosted) if watching else partial(HostedSeatScreen, app, hosted, seat)
            self._guests[key] = RemoteApp(app, lambda app: app.push(screen()), crowd=watching)
            app.wake = Ticker(self._guests[key].tick).wake
        return self._guests[key]

    def connections(self, token: str) -> int:
        return sum(len(station.viewers) for (own, _), station in self._guests.items() if own == token)

    def attendance_changed(self) -> None:
        if hosted := self.hosted:
            here = {seat for seat, token in hosted.tokens.items() if self.connections(token)}
            here |= {hosted.seat} if self._host.viewers else set()
            hosted.set_present({seat for seat in hosted.sides if seat in here})

    def _shut_withdrawn(self) -> None:
        for key in [key for key in self._guests if self._seat_of(key[0]) is None]:
            station = self._guests.pop(key)
            station.dismiss(CloseCode.TABLE_CLOSED)
            station.app.quit()

    def close(self) -> None:
        for app in (self._pacing, self._host.app):
            app.quit()


def _same(token: str, other: str) -> bool:
    return compare_digest(token.encode(errors="replace"), other.encode())
