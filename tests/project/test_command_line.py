import errno
import os
import shlex
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

import knaves
from knaves import cli
from knaves.cli.output import is_closed_pipe

POSITION = "knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H"


def run(folder, *words, stdout=subprocess.PIPE, **environment):
    command = [sys.executable, "-m", "knaves", *words]
    env = {**os.environ, **environment}
    return subprocess.run(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE)


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_help_has_examples_that_parse(name):
    text = CliRunner().invoke(cli.knaves, [name, "--help"]).output.replace("\\\n", "")
    examples = [
        line.split(f"knaves {name}", 1)[1] for line in text.split("Example")[1].splitlines() if f"knaves {name}" in line
    ]
    assert examples
    for example in examples:
        cli.knaves.get_command(None, name).make_context(name, shlex.split(example.split(" | ")[0], comments=True))


def test_version(tmp_path):
    assert run(tmp_path, "--version").stdout.decode().split() == ["knaves", knaves.__version__]


@pytest.mark.parametrize(("typed", "offered"), [("re", ["replay", "review"]), ("play to", ["toepen"])])
def test_shell_completion(tmp_path, typed, offered):
    done = run(
        tmp_path, _KNAVES_COMPLETE="bash_complete", COMP_WORDS=f"knaves {typed}", COMP_CWORD=str(len(typed.split()))
    )
    assert [line.split(",")[1] for line in done.stdout.decode().split()] == offered


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["dance"], ", play, "),
        (["solve", "--fast\x1b[2J"], "--fast"),
        (["play", "--rule", "target"], "write NAME=VALUE"),
        (["replay", "absent.json"], "no such file"),
    ],
)
def test_bad_usage_is_one_plain_line_and_status_2(tmp_path, words, cause):
    done = run(tmp_path, *words)
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in line
    assert line.isprintable()


@pytest.mark.parametrize("words", [["--help"], ["verify"], ["solve", POSITION, "--moves"], ["solve", "knaves ♠é"]])
@pytest.mark.parametrize("locale", [{"LC_ALL": "C"}, {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"}])
def test_output_is_ascii_where_the_locale_is_not_utf_8(tmp_path, words, locale):
    done = run(tmp_path, *words, **locale)
    assert done.stdout + done.stderr
    assert (done.stdout + done.stderr).isascii()


@pytest.mark.parametrize("words", [["--help"], ["verify"], ["solve", POSITION]])
def test_a_closed_pipe_ends_quietly(tmp_path, words):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(tmp_path, *words, stdout=writer)
    os.close(writer)
    assert done.stderr == b""
    assert done.returncode != 0


def test_a_closed_pipe_ends_quietly_as_windows_reports_it(monkeypatch):
    reader, writer = os.pipe()
    with os.fdopen(reader), os.fdopen(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "platform", "win32")
        assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
        assert not is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b.txt"))
        assert not is_closed_pipe(OSError(errno.ENOSPC, "No space left on device"))


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_option_reads_numbers_in_the_same_way(name):
    for parameter in cli.knaves.get_command(None, name).params:
        if isinstance(parameter.type, click.types.IntParamType | click.types.FloatParamType):
            typed, meant = (" ＋ 0.25", 0.25) if parameter.type.name == "float" else (" ＋ 2.0", 2)  # noqa: RUF001
            assert parameter.type.convert(typed, parameter, None) == meant
            for text in "1_0", "nan", "1,5":
                with pytest.raises(click.BadParameter, match="is not a"):
                    parameter.type.convert(text, parameter, None)
