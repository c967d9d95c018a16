"""No compiled class may crash Python when it is copied, pickled, or made without its arguments. It may raise.

The classes are found by importing every extension, so a new one is covered without being named here. The attempts run
in a child process, this file as a script, which prints each attempt first so that a crash names its cause.
"""

import copy
import gc
import pickle
import subprocess
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.machinery import EXTENSION_SUFFIXES
from itertools import product
from pathlib import Path

import knaves
from knaves.envs.batch import Batch
from knaves.games import GAMES
from knaves.solver.builds import Searcher

PACKAGE = Path(knaves.__file__).parent


def compiled_classes():
    """Those that the extensions define, and all that derive from them."""
    paths = [path for path in PACKAGE.rglob("*") if path.name.endswith(tuple(EXTENSION_SUFFIXES))]
    names = {".".join(path.relative_to(PACKAGE.parent).parts).rsplit(".", len(path.suffixes))[0] for path in paths}
    # Importing the solver's second build would crash a processor that lacks its instructions.
    names = {name for name in names if not name.endswith("_bmi2")} | {Searcher.__module__}
    found = [
        value
        for name in sorted(names)
        for value in vars(import_module(name)).values()
        if isinstance(value, type) and value.__module__ == name
    ]
    for cls in found:
        found += [subclass for subclass in cls.__subclasses__() if subclass not in found]
    return found


def objects_in_use(classes):
    """The instances that ordinary use makes, caught while the Python functions that handle them are running."""
    caught = {}

    def catch(frame, event, argument):
        values = [argument, *frame.f_locals.values()]
        values += [field for value in values if isinstance(value, Batch) for field in vars(value).values()]
        values += [field for value in values if type(value) in classes for field in gc.get_referents(value)]
        caught.update({type(value): value for value in values if type(value) in classes})

    sys.setprofile(catch)
    for game in GAMES:
        match = knaves.new_match(game, seed=1)
        for _ in range(3):
            match.play(knaves.computer("normal", work=1).choose(match.view(match.to_move)))
        Batch(game, 1, history=True).reset()
    knaves.solve("knaves AJ.K..2 Q.J3.9. .A.J.T4 trump=H", measures=True)
    sys.setprofile(None)
    return list(caught.values())


def attempt(description, call):
    print(description, flush=True)
    with suppress(Exception):
        return call()
    return None


def use(name, instance):
    """Reads every public attribute, and calls every public method with a few simple arguments."""
    for attribute in ("__repr__", *(each for each in dir(instance) if not each.startswith("_"))):
        value = attempt(f"{name}.{attribute}", partial(getattr, instance, attribute))
        for count, argument in product(range(4), (0, None, "keep", b"")) if callable(value) else ():
            attempt(f"{name}.{attribute}{(argument,) * count}", partial(value, *[argument] * count))


def duplicates(name, instance):
    ways = {"copy": copy.copy, "deepcopy": copy.deepcopy}
    for protocol in 0, pickle.HIGHEST_PROTOCOL:
        ways[f"pickle {protocol}"] = lambda original, protocol=protocol: pickle.loads(pickle.dumps(original, protocol))
    return {f"{way} of {name}": attempt(f"{way} of {name}", partial(make, instance)) for way, make in ways.items()}


def try_everything():
    classes = compiled_classes()
    instances = {f"a used {type(each).__name__}": each for each in objects_in_use(set(classes))}
    for cls in classes:
        for name, make in (f"{cls.__name__}()", cls), (f"{cls.__name__}.__new__", partial(cls.__new__, cls)):
            instances[name] = attempt(name, make)
    for name, instance in instances.items():
        for each_name, each in ({name: instance} | duplicates(name, instance)).items():
            if each is not None and not each_name.startswith("a used"):
                use(each_name, each)


def test_no_compiled_class_crashes(tmp_path):
    done = subprocess.run([sys.executable, __file__], cwd=tmp_path, capture_output=True, text=True)
    attempts = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, ""), attempts[-1:]
    assert {"Searcher().solve()", "Match.__new__.to_move", "copy of a used Sampler"} <= set(attempts)


if __name__ == "__main__":
    try_everything()
