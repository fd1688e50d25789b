"""Compiling the engine with numba, and changing over to it while a world runs.

Compiling takes a minute or two, so another process does it, once, and leaves the result in a
cache. Plain Python stands in meanwhile. Both give the same bits, so a run can change over at any
frame. MOTIONLAB_ENGINE=plain or =compiled settles which is used.
"""

import contextlib
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import threading
import time
import types
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from game.engine import forces, frame, game_step, processor, queries, steering, step

# What Python calls. Each takes the World first.
ENTRIES: tuple[Callable[..., Any], ...] = (
    frame.begin_frame,
    frame.end_frame,
    step.advance,
    queries.show,
    queries.shortest_path,
    queries.show_forces,
    queries.survey,
    queries.list_strays,
    queries.slide,
    steering.look_round,
    steering.steer,
    game_step.update_crowd,
)
COMPILE_FLAG = "--compile-engine"
_LONGEST_COMPILE = 900  # seconds; a process that has taken longer has died
_UNUSED = 24 * 3600  # seconds; a cache that was used since may be another copy's, and stays

compiled: dict[Callable[..., Any], Callable[..., Any]] = {}  # by entry, once they are loaded
_loader: threading.Thread | None = None


def choice() -> str:
    """ "plain", "compiled", or "" to choose by how long the frames take."""
    return os.environ.get("MOTIONLAB_ENGINE", "")


def has_numba() -> bool:
    return importlib.util.find_spec("numba") is not None


@cache
def cache_folder() -> Path:
    """Named after all the engine's sources: numba itself would notice a change in only one."""
    from importlib.metadata import version  # late, for a quicker start

    digest = hashlib.sha256(f"{sys.version} {version('numba')}".encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    import platformdirs

    caches = os.environ.get("MOTIONLAB_CACHE") or platformdirs.user_cache_dir("MotionLab", False)
    return Path(caches) / f"engine-{digest.hexdigest()[:16]}"


def is_cached() -> bool:
    return (cache_folder() / "ready").exists()


def ask_for_compiled(waits: bool = False) -> None:
    """Have it loaded in the background. With `waits`, wait for it if it is compiled already."""
    global _loader
    if not _loader and choice() != "plain" and has_numba():
        _loader = threading.Thread(target=_load_when_ready, name="engine loader", daemon=True)
        _loader.start()
    if waits and _loader and _loader.is_alive() and is_cached():
        _loader.join()


def _load_when_ready() -> None:
    # With no cache that can be written, or a numba that fails, plain Python simply goes on.
    with contextlib.suppress(Exception):
        claim = cache_folder() / "compiling"
        if not is_cached():
            cache_folder().mkdir(parents=True, exist_ok=True)
            if not claim.exists() or time.time() - claim.stat().st_mtime > _LONGEST_COMPILE:
                claim.touch()
                _start_compiling()
        give_up = time.monotonic() + _LONGEST_COMPILE
        while not is_cached() and time.monotonic() < give_up:
            time.sleep(0.5)
        if is_cached():
            load()


def _start_compiling() -> None:
    """It outlives this program, so that the next run finds the cache."""
    is_portable = getattr(sys, "frozen", False)
    subprocess.Popen(
        [sys.executable, *([COMPILE_FLAG] if is_portable else ["-m", __name__])],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def load() -> None:
    """From the cache; or, if it is not there, compile it now and put it there."""
    if compiled:
        return
    from game.engine import numba_types

    # numba keeps its cache beside the file that a function says it is from.
    home = cache_folder() / "engine.py"
    if not home.exists():
        home.parent.mkdir(parents=True, exist_ok=True)
        home.touch()
    twins: dict[Any, Any] = {
        processor.is_compiled: _jit(lambda: True),
        processor.prefetch: numba_types.prefetch,
        forces.run_scripts: _jit(lambda world, time: None),
    }
    loaded = {}
    for entry in ENTRIES:
        twin = _twin_of(entry, twins, str(home))
        arguments = [kind for name, kind in entry.__annotations__.items() if name != "return"]
        signature = tuple(numba_types.type_of(kind) for kind in arguments)  # type: ignore[no-untyped-call]
        loaded[entry] = _jit(twin, is_entry=True).compile(signature)
    (cache_folder() / "ready").touch()
    compiled.update(loaded)


def _twin_of(function: Any, twins: dict[Any, Any], file: str) -> Any:
    """The same code, but calling the compiled twins of the engine's other functions."""
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        called = names.get(name)
        if isinstance(called, types.FunctionType):
            if called not in twins:
                twins[called] = _jit(_twin_of(called, twins, called.__code__.co_filename))
            names[name] = twins[called]
    return types.FunctionType(function.__code__.replace(co_filename=file), names)


def _jit(function: Any, is_entry: bool = False) -> Any:
    import numba

    options = {"cache": True, "nogil": True} if is_entry else {"no_cpython_wrapper": True}
    jit: Any = numba.njit
    return jit(error_model="numpy", no_cfunc_wrapper=True, _nrt=False, **options)(function)


def compile_once() -> None:
    """Fill the cache, unless it is full or that has failed before, and clear out the old ones."""
    if choice() == "plain" or not has_numba() or is_cached():
        return
    failed = cache_folder() / "failed"
    if failed.exists() and time.time() - failed.stat().st_mtime < _UNUSED:
        return
    print("Compiling the physics engine: a minute or two, once. Ctrl+C skips it.", flush=True)
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        load()
    except Exception as error:
        print(f"It could not be compiled, so large worlds will be slower: {error}")
        with contextlib.suppress(OSError):
            failed.touch()
    else:
        _remove_old_caches()


def _remove_old_caches() -> None:
    for folder in cache_folder().parent.glob("engine-" + "[0-9a-f]" * 16):
        with contextlib.suppress(OSError):
            used = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
            if time.time() - used > _UNUSED:
                shutil.rmtree(folder)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        compile_once()
