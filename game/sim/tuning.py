"""Finding, reading and changing a scene's constants by name.

A scene's own constant has a plain name, `gravity`. A mover's has two parts, `car.radius`,
unless the scene reuses it: then the scene's drives it, in every mover that has it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from game.physics.game_object import CGameObject
from game.sim.constant import Constant, Value, declarations
from game.text.language import _
from game.text.numbers import tr
from game.text.parsing import UserError, match_name, quoted

if TYPE_CHECKING:
    from game.sim.scene import Scene

Constants = dict[str, Constant[Any]]


def constants_of(scene: Scene, objects: Iterable[str] | None = None) -> Constants:
    """The constants of the objects named (or of them all), then the scene's own."""
    found: Constants = {}
    objects = objects if scene.tunes_objects else ()
    for name in scene.objects if objects is None else objects:
        if (mover := scene.objects.get(name)) is not None:
            for constant in _declared(mover).values():
                if _driver(scene, constant) is None:
                    found[f"{name}.{constant.name}"] = constant
    return found | _declared(scene)


def find_constant(scene: Scene, name: str) -> Constant[Any] | None:
    return constants_of(scene, [name.rpartition(".")[0]]).get(name)


def public_name(scene: Scene, owner: str | None, attribute: str) -> str:
    """The name by which an attribute of an object (or of the scene) is changed."""
    if owner is None:
        return attribute
    driver = _driver(scene, _declared(scene.objects[owner])[attribute])
    return driver.name if driver else f"{owner}.{attribute}"


def value_of(scene: Scene, name: str) -> Value:
    owner, _dot, attribute = name.rpartition(".")
    value: Value = getattr(scene.objects[owner] if owner else scene, attribute)
    return value


def changed_values(scene: Scene) -> dict[str, Value]:
    known = ((name, value, find_constant(scene, name)) for name, value in scene.tweaks.items())
    return {
        name: value for name, value, constant in known if constant and value != constant.default
    }


def set_value(scene: Scene, name: str, value: Value) -> None:
    owner, _dot, attribute = name.rpartition(".")
    if owner:
        _tell(scene.objects[owner], {attribute: value})
    else:
        setattr(scene, name, value)
        for mover in scene.objects.values():
            _tell(mover, _driven_values(scene, mover, only=name))
    scene.tweaks[name] = value
    scene.disturb(name)
    scene.on_tweak()


def adopt(scene: Scene, name: str) -> None:
    """Give a new object the values that the scene, or a setup, has for it."""
    mover, given = scene.objects[name], scene.tweaks
    own = {key: given[f"{name}.{key}"] for key in _declared(mover) if f"{name}.{key}" in given}
    _tell(mover, _driven_values(scene, mover) | own)


def parse_values(
    scene: Scene,
    raw: Iterable[tuple[str, object]],
    about: Callable[[str], AbstractContextManager[object]] = nullcontext,
) -> dict[str, Value]:
    """Check names and values that came from outside. `about` may add where each came from."""
    constants, values = constants_of(scene), {}
    spellings: dict[str, str] = {}
    for raw_name, raw_value in raw:
        with about(raw_name):
            name = match_name(raw_name, constants, _("This scene has no constant {name}."))
            if spellings.setdefault(name, raw_name) != raw_name:
                raise UserError(tr("{name} is given twice.", name=quoted(name)))
            try:
                values[name] = constants[name].parse(raw_value)
            except UserError as error:
                raise UserError(f"{name}: {error}") from None
    return values


def _declared(owner: object) -> Constants:
    return declarations(type(owner), Constant)


def _driver(scene: Scene, constant: Constant[Any]) -> Constant[Any] | None:
    return next((own for own in _declared(scene).values() if own.origin is constant.origin), None)


def _driven_values(scene: Scene, mover: CGameObject, only: str = "") -> dict[str, Value]:
    drivers = {name: _driver(scene, constant) for name, constant in _declared(mover).items()}
    return {
        name: getattr(scene, driver.name)
        for name, driver in drivers.items()
        if driver and only in ("", driver.name)
    }


def _tell(mover: CGameObject, values: Mapping[str, Value]) -> None:
    vars(mover).update(values)
    if values and (react := getattr(mover, "onTweak", None)):
        react()
