"""Runs what the manual shows.

A page's blocks run in order in one empty folder. `python` blocks share their names. In `console` blocks each `$` line
is run, and must print the lines under it, where `...` stands for anything. It must exit with status 0, unless it is
followed by `$ echo $?` and another status. A block after `<!-- file: NAME -->` is that file. `sh` blocks need a person
or a long time: their `knaves` commands are only parsed, and their scripts must exist.
"""

import os
import re
import shlex
import subprocess
import sys

import pytest
from manual import BLOCK, PAGES, ROOT, blocks

from knaves.cli import knaves

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def run_console(text, folder):
    programs = f'python() {{ "{sys.executable}" "$@"; }}; knaves() {{ python -m knaves "$@"; }}; '
    for session in re.split(r"^\$ (?!echo \$\?)", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        session, _, status = session.partition("$ echo $?")
        command, _, shown = session.partition("\n")
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", programs + command],
            cwd=folder,
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        pattern = ".*".join(re.escape(" ".join(part.split())) for part in shown.split("..."))
        if pattern:
            assert re.fullmatch(pattern, " ".join(done.stdout.split())), f"{command}\n{done.stdout}"
        assert done.returncode == int(status or 0), f"{command}\n{done.stdout}"


def parse_shell(text):
    for line in text.splitlines():
        words = shlex.split(line, comments=True)
        if words[:1] == ["knaves"] and words[1:] and not words[1].startswith("-"):
            command = knaves.get_command(None, words[1])
            command.make_context(words[1], words[2:])
        for script in re.findall(r"\b(?:bench|training|tests)/[\w/]+\.py", line):
            assert (ROOT / script).exists()


@every_page
def test_examples_run(page, tmp_path, monkeypatch):
    if page.name == "environments.md" and sys.version_info >= (3, 15):
        pytest.skip("OpenSpiel has no wheel for this Python")
    monkeypatch.chdir(tmp_path)
    program = []
    for name, language, text in blocks(page):
        if name:
            (tmp_path / name).write_text(text, encoding="utf-8")
        elif language == "python":
            program.append(text)
        elif language == "console":
            run_console(text, tmp_path)
        elif language == "sh":
            parse_shell(text)
    done = subprocess.run([sys.executable, "-c", "\n".join(program)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("example", ["$ echo yes; false\nyes\n", "$ false | cat\n", "$ true\n$ echo $?\n2\n"])
def test_an_example_with_another_exit_status_fails(example, tmp_path):
    with pytest.raises(AssertionError):
        run_console(example, tmp_path)


def links(page):
    """Each as the file that it leads to, and the heading there, if it names one."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    return [((page.parent / (path or page.name)).resolve(), heading) for path, heading in found]


def headings(page):
    """As GitHub spells them in links."""
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@every_page
def test_links_lead_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [heading for path, heading in links(page) if heading and heading not in headings(path)] == []


def test_every_page_is_listed_in_the_readme_or_on_the_first_page_of_its_part():
    listed = {path for page in PAGES if page.name == "README.md" for path, _ in links(page)}
    assert [page for page in PAGES[1:] if page.resolve() not in listed] == []
