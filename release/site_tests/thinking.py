"""Runs Python in one of the site's own thinkers, in a Playwright page."""

import pickle
from functools import partial

_START = """async () => {
    const script = new URL("thinker.js", document.querySelector("script[src]").src);
    window.testThinker = new Worker(script);
    await new Promise((resolve) => { testThinker.onmessage = resolve });
}"""
_PERFORM = """(task) => new Promise((resolve) => {
    let result;
    testThinker.onmessage = ({ data }) => "result" in data ? (result = [...data.result]) : resolve(result);
    testThinker.postMessage({ task: Uint8Array.from(task) });
})"""


class Thinker:
    def __init__(self, page):
        self._page = page
        page.evaluate(_START)

    def perform(self, task):
        error, result = pickle.loads(bytes(self._page.evaluate(_PERFORM, list(pickle.dumps((task, "en"))))))
        if error:
            raise error
        return result

    def call(self, source, function, *arguments):
        """Runs a module's source there, and then calls one of its functions."""
        expression = "exec(source, module) or module[function](*arguments)"
        module = {"__name__": "in_thinker", "__file__": "in_thinker.py"}
        names = {"source": source, "module": module, "function": function, "arguments": arguments}
        return self.perform(partial(eval, expression, names))
