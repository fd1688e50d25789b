"""Optional packages. With pygame alone the program plays, and a feature names what it lacks."""

import importlib
from types import ModuleType

from game.text.command_line import python_command, set_up_command
from game.text.parsing import UserError
from game.text.phrases import tr

_PACKAGES = {"PIL": "Pillow", "pygame": "pygame-ce"}


def require(module: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError:
        top = module.partition(".")[0]
        package = _PACKAGES.get(top, top)
        message = tr(
            "This needs the package {package}. Install it with: {command}",
            package=package,
            command=python_command("-m", "pip", "install", package),
        )
        if set_up := set_up_command():
            message += "\n" + tr("Or let Motion Lab set itself up: {command}", command=set_up)
        raise UserError(message) from None
