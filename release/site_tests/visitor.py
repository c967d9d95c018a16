"""Uses the site as a person does, in any browser that can open an address and run a script."""

import json
import time

import knaves
from knaves.studies.course import course

PATIENCE = 40  # In seconds.
# Makes one move, if the person is asked for one. It never leaves the deal.
MOVE = """(() => {
    const enabled = ":not([aria-disabled=true], .refused)";
    const choices = [
        ...["keep", "pass", "stay", "stand"].map((id) => `.asking [data-run^="${id}/"]`),
        '.asking .prompt:has([data-run^="cancel/"]) .answer',
        ".asking .hand .selected[data-commit]",
        ".asking .hand button",
        ".asking .prompt .answer:not([data-id=knock], [data-id=next_deal])",
    ];
    if (document.querySelector('[data-run^="review/"]')) return;
    choices.map((choice) => document.querySelector(choice + enabled)).find(Boolean)?.click();
})()"""
IS_JUDGED = "/\\d+ mistakes?(?! so far|s so far)/.test(document.body.innerText)"
IS_OFFLINE_READY = "!!navigator.serviceWorker.controller"


class Visitor:
    """`evaluate` gives the value of a JavaScript expression."""

    def __init__(self, url, goto, evaluate):
        self.url, self._goto, self.evaluate = url, goto, evaluate

    def arrive(self, address=""):
        """Loads the page afresh, and waits until the table has taken over from the preview."""
        self._goto("about:blank")
        self._goto(self.url + (address and f"#{address}"))
        self.wait_until(
            "!!document.querySelector('h1') && document.querySelector('#loading').hidden && !!history.state"
        )

    def go(self, address):
        self.evaluate(f"void (location.hash = {json.dumps(address)})")

    @property
    def address(self):
        return self.evaluate("location.hash")[1:]

    @property
    def text(self):
        return self.evaluate("document.body.innerText")

    def wait_until(self, condition, meanwhile="null"):
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(condition):
            assert time.monotonic() < deadline, f"{condition} did not come true, at {self.address}:\n{self.text}"
            assert not self.evaluate("!!document.querySelector('#farewell[open]')"), self.text
            self.evaluate(meanwhile)
            time.sleep(0.05)

    def wait_for(self, selector, meanwhile="null"):
        self.wait_until(f"!!document.querySelector({json.dumps(selector)})", meanwhile)

    def wait_for_text(self, text):
        self.wait_until(f"document.body.innerText.includes({json.dumps(text)})")

    def wait_for_address(self, start):
        self.wait_until(f"location.hash.startsWith({json.dumps('#' + start)})")

    def click(self, selector):
        self.wait_for(selector)
        self.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def press(self, *ids):
        """Buttons and rows, by their ids."""
        for each in ids:
            self.click(f'[data-run="{each}/command"]')

    def change_setting(self, name, wanted):
        self.go("/settings")
        row = f'[data-run="{name}/command"]'
        self.wait_for(row)
        while wanted not in (before := self.evaluate(value := f"document.querySelector('{row} .value').innerText")):
            self.press(name)
            self.wait_until(f"{value} !== {json.dumps(before)}")

    def finish_deal(self):
        self.wait_for('[data-run^="review/"]', meanwhile=MOVE)

    def play_card(self, card):
        tile = f'.asking .hand button[data-card="{card}"]'
        self.wait_for(tile)
        gone = f"!document.querySelector({json.dumps(tile)})"
        self.wait_until(gone, meanwhile=f"document.querySelector({json.dumps(tile)})?.click()")

    def solve_first_study(self):
        """Tries the cards in turn, from the best first card on: it has two cards a hand."""
        self.go("/studies/knaves/1")
        self.play_card(knaves.solve(course("knaves")[0].position).best)
        self.wait_for('[data-run^="next_study/"]', meanwhile=MOVE)
        self.wait_for_text("Solved")

    def review_deal(self):
        """Waits until each decision has its verdict."""
        self.press("review")
        self.wait_for_address("/deal/")
        self.wait_until(IS_JUDGED)


def play_offline(visitor, host):
    """One visit with the host, and then without it a deal, its review and a study."""
    visitor.arrive()
    visitor.change_setting("pace", "instant")
    visitor.wait_until(IS_OFFLINE_READY)
    host.stop()
    visitor.arrive("/play/toepen")
    visitor.finish_deal()
    visitor.review_deal()
    visitor.solve_first_study()
    visitor.arrive("/studies")
    visitor.wait_for_text("1 of 20 solved")
