import asyncio
import json
import shutil
from pathlib import Path

import aiohttp
import pytest
from terminal import Terminal, run_plain
from visitors import open_table, parts, runs, seat_guests, server

from knaves import new_match
from knaves.storage import Storage
from knaves.ui.screens import company, seat_screen
from knaves.ui.web import limits
from knaves.ui.web import server as site
from knaves.ui.web.wire import CloseCode

SAMPLES = Path(__file__).parents[2] / "storage" / "samples" / "hosting"
SEED = 20_261_225
ONE_DEAL = {game: {"max_deals": 1} for game in ("knaves", "knaves13", "toepen", "knight", "rush")}


@pytest.fixture(autouse=True)
def quick_and_seeded(monkeypatch):
    monkeypatch.setattr(seat_screen, "SECONDS_TO_SPEAK_UP", 0)
    monkeypatch.setattr(company, "new_match", lambda game, seed=None, rules=None: new_match(game, SEED, rules))
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 10_000)


def cards_of(person):
    return [tile["card"] for tile in person.hand]


def badges(person, name):
    return next(seat["badges"] for seat in parts(person.scene, "SeatPanel") if seat["name"] == name)


@pytest.mark.parametrize(
    ("game", "seats", "choices"),
    [
        ("knaves", ["human", "easy"], {}),
        ("knaves13", ["human", "human"], {}),
        ("toepen", ["easy", "human", "random"], {"Rules": "my own rules"}),
        ("knight", ["human"], {}),
        ("rush", ["human"], {}),
    ],
)
@runs
async def test_a_whole_match_is_watched_kept_and_played_again(game, seats, choices):
    async with server(house_rules=ONE_DEAL) as served:
        host, (*links, watching) = await open_table(served, game, seats, **choices)
        watcher = await served.visit(watching)
        people = await seat_guests(served, host, links)
        await asyncio.gather(*(person.play_out() for person in people))
        await watcher.until(lambda: "the match" in watcher.scene["question"])
        assert not any(
            json.loads(text)["layers"][0]["scene"]["body"].get("hand", {}).get("slots") for text in watcher.received
        )
        (result,) = Storage().finished_matches().values()
        assert list(result.levels) == seats
        await host.press("Rematch")
        assert "A rematch waits for Ben" in host.scene["question"]
        for guest in people[1:]:
            await guest.press("Rematch")
        await host.until(lambda: "rematch" not in host.scene["question"] and host.hand)
        assert len(Storage().saves()) == 1


@runs
async def test_a_dropped_guest_gets_the_same_question_and_the_table_says_whom_it_waits_for():
    async with server() as served:
        host, links = await open_table(served, "knaves", ["human", "easy"])
        _, ben = await seat_guests(served, host, links[:1])
        await host.send(run=host.quiet_move())
        await ben.until(lambda: ben.is_asked)
        assert host.scene["question"] == "Waiting for Ben."
        await ben.socket.close()
        await host.until(lambda: "away" in badges(host, "Ben"))
        again = await served.visit(links[0])
        assert again.scene == ben.scene
        await host.until(lambda: "away" not in badges(host, "Ben"))
        await served.visit(links[0])
        assert await again.closed() == CloseCode.TAKEN_OVER


@runs
async def test_a_connection_that_no_longer_answers_is_found_dead(monkeypatch):
    async with server() as served:
        host, links = await open_table(served, "knight", ["human"])
        await seat_guests(served, host, links[:1])
        monkeypatch.setattr(site, "HEARTBEAT_SECONDS", 0.1)
        asleep = await served.visit(links[0], autoping=False)
        asleep._reading.cancel()
        await host.until(lambda: "away" in badges(host, "Ben"))


@runs
async def test_the_host_hands_a_seat_to_a_computer_and_back():
    async with server() as served:
        host, links = await open_table(served, "knaves", ["human", "easy"])
        _, ben = await seat_guests(served, host, links[:1])
        await host.send(run=host.quiet_move())
        await host.press("Players", "Let a computer play for Ben")
        await ben.until(lambda: len(ben.hand) < 17)
        assert "A computer plays for you" in ben.scene["question"]
        await host.press("To the table")
        await host.until(lambda: host.is_asked)
        await host.press("Players", "Hand the seat back to Ben", "To the table")
        await host.send(run=host.quiet_move())
        await ben.until(lambda: ben.is_asked)
        assert "computer" not in badges(host, "Ben")


@runs
async def test_a_guest_who_never_comes_stalls_nobody():
    async with server() as served:
        host, _ = await open_table(served, "knaves", ["human", "easy"])
        await host.press("Let a computer play for Guest 1")
        await host.until(lambda: host.scene["question"] == "Your lead.")


@runs
async def test_a_card_twice_late_or_out_of_turn_does_nothing():
    async with server() as served:
        host, links = await open_table(served, "knaves", ["human", "human"])
        _, ben, cas = await seat_guests(served, host, links[:2])
        before = cas.frame["question"]
        await cas.send(run=cas.hand[0]["named"])
        await cas.send(text=cas.hand[0]["card"])
        first = await host.send(run=host.hand[0]["named"])
        await host.socket.send_json(first)
        await host.send(question=first["question"], run=host.hand[0]["named"])
        await ben.until(lambda: ben.is_asked)
        await ben.send(run=ben.quiet_move())
        await cas.until(lambda: cas.is_asked)
        await cas.send(question=before, run=cas.quiet_move())
        assert [len(person.hand) for person in (host, ben, cas)] == [16, 16, 17]


@runs
async def test_play_goes_on_while_someone_reads_the_help():
    async with server() as served:
        host, links = await open_table(served, "knaves", ["easy", "human"])
        _, ben = await seat_guests(served, host, links[:1])
        await ben.press("Help")
        await host.send(run=host.quiet_move())
        await host.press("Help")
        await ben.until(lambda: "Your turn" in ben.frame["layers"][0]["scene"]["question"])


@runs
async def test_started_again_the_match_goes_on_and_the_links_work():
    async with server() as served:
        host, links = await open_table(served, "toepen", ["human", "human"])
        _, ben, cas = await seat_guests(served, host, links[:2])
        await host.press("Exchange")
        await cas.press("Pass")
        await host.until(lambda: host.scene["question"] == "Waiting for Ben.")
        hands = [cards_of(person) for person in (host, ben, cas)]
    async with server() as served:
        people = [await served.visit(link) for link in (served.link, *links)]
        assert [cards_of(person) for person in people] == [*hands, []]
        assert people[1].scene["question"] == "Is Host bluffing?"
        await people[1].press("Pass", "Keep")


@runs
async def test_a_guest_reaches_their_seat_alone(home):
    async with server(sound=True, name="Ann") as served:
        host, links = await open_table(served, "knaves", ["human", "easy"])
        _, ben = await seat_guests(served, host, links[:1])
        watcher = await served.visit(links[1])
        stored = (home / "settings.json").read_text()
        for command in ("players/command", "settings/command", "close_the_table/command", host.hand[0]["named"]):
            await ben.send(run=command)
            await watcher.socket.send_json({"question": watcher.frame["question"], "number": 99, "run": command})
        for key in "ANRUHZ":
            await ben.send(key=key)
        await ben.press("Sound")
        assert ben.scene["body"]["type"] == "Tabletop"
        await ben.press("Leave")
        assert await ben.closed() == CloseCode.LEFT
        assert len((await served.visit(links[0])).hand) == len(host.hand) == 17
        assert (home / "settings.json").read_text() == stored
        seed = str(Storage().saves()[0].state["record"]["seed"])
        assert seed == str(SEED)
        await host.press("Score & rules", "Close", "Leave")
        assert "Continue" not in host.controls()
        assert not [text for person in (host, ben, watcher) for text in person.received if seed in text]
        secrets = [str(home), served.link[-33:]]
        assert not [
            text for person in (ben, watcher) for text in person.received if any(each in text for each in secrets)
        ]


@runs
async def test_hints_are_off_until_the_host_allows_them_for_all():
    async with server() as served:
        host, links = await open_table(served, "toepen", ["human"])
        _, ben = await seat_guests(served, host, links[:1])
        await host.send(key="H")
        assert host.scene["message"] == "Hints are off at this table."
        await host.press("Keep")
        await host.send(key="U")
        assert "no undo" in host.scene["message"]
        await host.press("Players", "Hints for all")
        await ben.press("Hint")
        await ben.until(lambda: ben.scene["message"].startswith("Hint: "))


@runs
async def test_names_are_checked_and_stay_text():
    async with server(name="Ann") as served:
        host, links = await open_table(served, "knight", ["human"])
        guest = await served.visit(links[0])
        for typed, problem in [("ann", "is taken"), (" ", "Type a name"), ("x" * 13, "at most 12")]:
            await guest.enter(typed)
            assert problem in guest.scene["message"]
        await guest.enter("\x1b[2J\u202e<b>")
        await host.until(lambda: host.scene["body"]["type"] == "Tabletop")
        assert host.scene["body"]["seats"][1]["name"] == "?[2J?<b>"


@runs
async def test_a_withdrawn_link_and_a_closed_table_let_nobody_in():
    async with server() as served:
        host, links = await open_table(served, "knight", ["human"])
        _, ben = await seat_guests(served, host, links[:1])
        await host.press("Players", "New link for Ben", "Yes")
        assert await ben.closed() == CloseCode.TABLE_CLOSED
        renewed = next(parts(host.scene, "Link"))["text"]
        assert "name" in (await served.visit(renewed)).scene["question"]
        await host.press("Close the table", "Yes", "Invite friends")
        for link in (*links, renewed):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await served.visit(link)
        assert Storage().saves() == []


@runs
async def test_watchers_past_the_limit_are_refused_and_players_never(monkeypatch):
    monkeypatch.setattr(site, "MOST_WATCHERS", 2)
    async with server() as served:
        host, links = await open_table(served, "knight", ["human"])
        for _ in range(2):
            await served.visit(links[1])
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await served.visit(links[1])
        await seat_guests(served, host, links[:1])


@runs
async def test_a_guest_plays_from_a_terminal_in_plain_lines(tmp_path):
    async with server() as served:
        host, links = await open_table(served, "toepen", ["human"])
        joining = asyncio.to_thread(run_plain, "join", links[0], lines=["Ben", "what", "exchange"], home=tmp_path)

        async def play():
            await host.press("Keep", "Challenge", "Keep")

        done, _ = await asyncio.gather(joining, play())
        assert (done.returncode, done.stderr) == (0, "")
        for told in ("What is your name?", "Host keeps their hand.", "'what' is not one", "Host challenges you."):
            assert told in done.stdout


@pytest.mark.parametrize("plain", [True, False])
@runs
async def test_a_guest_at_a_terminal_knocks_out_of_turn(plain, tmp_path):
    async with server() as served:
        host, links = await open_table(served, "toepen", ["human"])

        def play():
            with Terminal("join", links[0], *["--plain"] * plain, home=tmp_path / "guest") as terminal:
                terminal.wait_for("What is your name?")
                terminal.press("Ben", "Enter")
                terminal.wait_for("A new hand?")
                terminal.press("keep\r" if plain else "G")
                terminal.wait_until(lambda: "Your lead" in host.scene["question"])
                terminal.wait_for("Waiting for Host")
                terminal.press("knock\r" if plain else "K")
                terminal.wait_for("You knock")

        await asyncio.gather(asyncio.to_thread(play), host.press("Keep", "Stay"))


@runs
async def test_the_stored_samples_open(home):
    shutil.copytree(SAMPLES, home)
    assert "Player 2, your turn" in run_plain(lines=["continue"], home=home).stdout
    async with server() as served:
        root, token = served.link[:-33], served.link[-33:-1]
        ben = await served.visit(f"{root}{'1' * 32}/")
        assert token == "0123456789abcdef" * 2
        assert (ben.scene["question"], cards_of(ben)) == ("Is Ann bluffing?", ["JH", "AD", "JD", "TC"])
        assert "Hint" in ben.controls()


@pytest.mark.parametrize("damage", [{"tokens": [None, "", None, ""]}, {"seat": 2}, {"players": []}, {"unnamed": 1}])
@runs
async def test_a_damaged_table_is_set_aside_and_the_server_starts(home, damage):
    shutil.copytree(SAMPLES, home)
    (save,) = (save for save in Storage().saves() if save.kind == "table")
    save.write(save.title, save.summary, save.state | damage)
    async with server() as served:
        host = await served.visit()
        assert "Invite friends" in host.controls()
        assert "set aside" in host.received[0]
