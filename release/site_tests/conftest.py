"""These tests need a built site, which KNAVES_SITE names. `.ci/site` builds one and runs them."""

import os
from pathlib import Path

import pytest
from host import Host
from served import PHONE, chromium
from visitor import PATIENCE, Visitor


@pytest.fixture(scope="session")
def site():
    return Path(os.environ["KNAVES_SITE"])


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def host(site):
    with Host(site) as host:
        yield host


class Phone:
    """A browser's profile. `trouble` gathers the errors of its pages, and any request to somewhere else."""

    def __init__(self, browser, url):
        self.context, self.url, self.trouble = browser.new_context(**PHONE, reduced_motion="reduce"), url, []
        self.context.set_default_timeout(1000 * PATIENCE)
        self.context.on("weberror", lambda error: self.trouble.append(error.error))
        self.context.on("console", lambda message: message.type == "error" and self.trouble.append(message.text))
        self.context.on("request", lambda sent: sent.url.startswith((url, "blob:")) or self.trouble.append(sent.url))

    def tab(self, address=None):
        page = self.context.new_page()
        visitor = Visitor(self.url, page.goto, page.evaluate)
        visitor.page = page
        if address is not None:
            visitor.arrive(address)
        return visitor


@pytest.fixture
def new_phone(browser, host):
    phones = []

    def new():
        phones.append(Phone(browser, host.url))
        return phones[-1]

    yield new
    for each in phones:
        each.context.close()
    assert [each.trouble for each in phones if each.trouble] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
