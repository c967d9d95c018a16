import asyncio
import json

import pytest
from aiohttp import web
from served import Served
from terminal import Terminal, run_plain, write_settings
from visitors import runs

from knaves.ui.scene import Page, Scene, Text
from knaves.ui.web.wire import LARGEST_FRAME, PROTOCOL, Frame, Layer, encode


def test_a_joined_terminal_draws_the_servers_screens_and_outlasts_its_restart(home, tmp_path):
    write_settings(home, pace="instant", level="easy")
    with Served(home) as served, Terminal("join", served.link, home=tmp_path / "guest") as terminal:
        terminal.wait_for("Statistics")
        terminal.press("O")
        terminal.wait_for("Four suit colours")
        served.kill()
        terminal.wait_for("The connection is lost")
        with Served(home):
            terminal.wait_for("Statistics")
            terminal.press("Q")
            assert terminal.wait_exit() == 0
            assert b"You have left" in terminal.output


async def join_a_server_that(answer, home):
    """Gives the finished `knaves join --plain`, and the paths that it asked for."""
    asked = []

    async def handle(request):
        asked.append(request.path)
        if isinstance(answer, web.Response):
            return answer
        socket = web.WebSocketResponse(protocols=[PROTOCOL])
        await socket.prepare(request)
        await socket.send_str(answer)
        await socket.receive()
        await socket.close(code=4000, message=b"\x1b]0;title\x07")
        return socket

    runner = web.ServerRunner(web.Server(handle))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    link = f"http://127.0.0.1:{runner.addresses[0][1]}/token"
    done = await asyncio.to_thread(run_plain, "join", link, lines=["anything"], home=home)
    await runner.cleanup()
    return done, asked


@runs
async def test_a_servers_text_cannot_command_the_terminal(home):
    escape = "\x1b[2J\x9b31m\x07"
    scene = Scene(f"Title{escape}", Page([Text(escape, heading=escape)]), message=escape, question=escape)
    frame = Frame([Layer(0, scene)], 1, 0, False, [escape], escape, False, False, False)
    done, _ = await join_a_server_that(json.dumps(encode(frame, {})), home)
    assert done.returncode == 0
    assert "Title" in done.stdout
    assert (done.stdout + done.stderr).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: "{}", "no Frame"),
        (lambda: " " * (LARGEST_FRAME + 1), "too large"),
        (lambda: web.Response(status=302, headers={"Location": "/elsewhere"}), "not followed"),
        (lambda: web.Response(status=403), "refuses this link"),
        (lambda: web.Response(text="A shop"), "no table"),
    ],
)
@runs
async def test_any_other_answer_is_refused_by_name(answer, cause, home):
    done, asked = await join_a_server_that(answer(), home)
    assert (done.returncode, done.stdout, asked) == (2, "", ["/token/socket"])
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_a_link_that_is_none_is_refused(home):
    done = run_plain("join", "file:///table", lines=[], home=home)
    assert (done.returncode, "must be an address that begins with http" in done.stderr) == (2, True)
