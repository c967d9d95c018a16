"""All that one device can do works in the workers, and thinking holds nothing up."""

from urllib.parse import quote

from visitor import MOVE

import knaves
from knaves.games import GAMES

WHOLE_DEAL = "knaves AT62.KJ74.Q853.AK962 KJ873.AQ5.KJT9.QT854 Q954.T9862.A7642.J73 trump=none"


def test_every_game_has_its_expert_and_its_hints(phone):
    visitor = phone.tab("/")
    visitor.change_setting("pace", "instant")
    visitor.change_setting("level", "expert")
    for game in GAMES:
        before = visitor.address
        visitor.go(f"/play/{game}")
        visitor.wait_until(f"location.hash.startsWith('#/match/') && location.hash !== '#{before}'")
        visitor.wait_for(".asking")
        visitor.page.keyboard.press("h")
        visitor.wait_for(".message.good")
        cards = "[...document.querySelectorAll('.hand button')].map((card) => card.dataset.card).join()"
        visitor.wait_until(f"{cards} !== '{visitor.evaluate(cards)}'", meanwhile=MOVE)


def test_the_screens_that_search_open(phone):
    visitor = phone.tab("/")
    position = quote(knaves.deal("knaves", count=1, cards=5, seed=1)[0])
    for address in ("/daily/knaves", "/endless/toepen", "/learn/toepen", "/practice/knaves", f"/position/{position}"):
        visitor.arrive(address)
        visitor.wait_for(".hand [data-card]")
    visitor.wait_until("/[+−0]/.test(document.querySelector('.hand').innerText)")


def test_the_page_answers_during_a_long_search_and_leaving_ends_it(phone):
    visitor = phone.tab("/position/" + quote(WHOLE_DEAL))
    page = visitor.page
    while not (thinkers := [worker for worker in page.workers if worker.url.endswith("thinker.js")]):
        page.wait_for_timeout(50)
    page.wait_for_timeout(4000)
    with thinkers[0].expect_event("close", timeout=20_000):
        page.go_back()
        visitor.wait_until("!location.hash.startsWith('#/position')")
