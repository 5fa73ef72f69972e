import signal

import pytest

import ldf
from ldf.cli import main
from ldf.plugins import registry

# A shell's background job ignores Ctrl-C, and so would the commands that these tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def iris():
    return ldf.datasets.load("iris")


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder. Returns its output or, if it must fail, its one line."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, fails=False):
        status = main(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert bool(status) == fails, err
        assert err.count("\n") == fails
        return err if fails else out

    return command


@pytest.fixture(autouse=True)
def clean_registry():
    yield
    for names in (*registry._registered.values(), registry._made_by, registry._functions):
        names.clear()
    registry.installed.cache_clear()
