import os

import pytest
from served import CHROMIUM, chromium


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed, so the page is not tested")
    with chromium() as browser:
        yield browser
