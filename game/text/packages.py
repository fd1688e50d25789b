"""Optional packages. With pygame alone the program plays, and a feature names what it lacks."""

import importlib
from types import ModuleType

from game.text.parsing import UserError
from game.text.phrases import tr

_PACKAGES = {"PIL": "Pillow", "pygame": "pygame-ce"}


def require(module: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        top = module.partition(".")[0]
        raise UserError(
            tr(
                "This needs the package {package}. Start with python3 run.py, or install it: pip "
                "install {package}",
                package=_PACKAGES.get(top, top),
            )
        ) from None
