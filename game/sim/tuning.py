"""Finding, reading and changing constants by name: the half of a Scene that can be tuned.

A scene's own constant has a plain name, `gravity`. A mover's has two parts, `car.radius`,
unless the scene reuses it: then the scene's drives it, in every mover that has it.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from game.physics.game_object import CGameObject
from game.sim.constant import Constant, Value, declarations
from game.text.language import _
from game.text.parsing import UserError, match_name, quoted
from game.text.phrases import tr

Constants = dict[str, Constant[Any]]
_DRAGGED = "(dragged)"  # never the name of a constant


class Tunable:
    tunes_objects: bool = True  # whether the objects' own constants can be changed

    frame: int
    objects: dict[str, CGameObject]
    tweaks: dict[str, Value]  # the constants as a person set them, whatever the code did since
    events: list[str]  # the measures that happened in this frame
    _disturbed: set[str]

    def on_tweak(self) -> None:
        """Override this to pass constants on to the objects.

        It is called after `setup()`, and again each time that a constant is changed.
        """

    def list_constants(self, objects: Iterable[str] | None = None) -> Constants:
        """The constants of the objects named (or of them all), then the scene's own."""
        found: Constants = {}
        if not self.tunes_objects:
            objects = ()
        elif objects is None:
            objects = self.objects
        for name in objects:
            if (mover := self.objects.get(name)) is not None:
                for constant in _declared(mover).values():
                    if self._driver_of(constant) is None:
                        found[f"{name}.{constant.name}"] = constant
        return found | _declared(self)

    def find_constant(self, name: str) -> Constant[Any] | None:
        return self.list_constants([name.rpartition(".")[0]]).get(name)

    def match_constant(self, raw: object) -> str:
        """The name of the constant that someone typed, or a UserError with the nearest."""
        if isinstance(raw, str) and self.find_constant(raw):
            return raw
        return match_name(raw, self.list_constants(), _("This scene has no constant {name}."))

    def constant_name(self, owner: str | None, attribute: str) -> str:
        """The name by which an attribute of an object (or of the scene) is changed."""
        if owner is None:
            return attribute
        driver = self._driver_of(_declared(self.objects[owner])[attribute])
        return driver.name if driver else f"{owner}.{attribute}"

    def constant_value(self, name: str) -> Value:
        owner, _dot, attribute = name.rpartition(".")
        value: Value = getattr(self.objects[owner] if owner else self, attribute)
        return value

    def changed_constants(self) -> dict[str, Value]:
        changed = {}
        for name, value in self.tweaks.items():
            constant = self.find_constant(name)
            if constant and value != constant.default:
                changed[name] = value
        return changed

    def change_constant(self, name: str, value: Value) -> None:
        owner, _dot, attribute = name.rpartition(".")
        if owner:
            _tell(self.objects[owner], {attribute: value})
        else:
            setattr(self, name, value)
            for mover in self.objects.values():
                _tell(mover, self._driven_values(mover, only=name))
        self.tweaks[name] = value
        self.disturb(name)
        self.on_tweak()

    def own_constants(self) -> list[str]:
        """Those that a world declares for itself, and builds its figure from."""
        return []

    def refuse_unsound(self, values: Mapping[str, Value]) -> None:
        """Raise a UserError if these, though each is within its limits, make no sense together."""

    def disturb(self, constant: str = _DRAGGED) -> None:
        """Note a change in flight: to the constant named, or else to an object, by hand."""
        if self.frame > 0 or constant == _DRAGGED:
            self._disturbed.add(constant)

    def was_disturbed(self, constants: set[str]) -> bool:
        return _DRAGGED in self._disturbed or not constants.isdisjoint(self._disturbed)

    def _tune_new_object(self, name: str) -> None:
        """Give it the values that the scene, or a setup, has for it."""
        mover, given = self.objects[name], self.tweaks
        own = {key: given[f"{name}.{key}"] for key in _declared(mover) if f"{name}.{key}" in given}
        _tell(mover, self._driven_values(mover) | own)

    def _driver_of(self, constant: Constant[Any]) -> Constant[Any] | None:
        """The scene's own constant that sets this one, in every mover that has it."""
        own = _declared(self).values()
        return next((driver for driver in own if driver.origin is constant.origin), None)

    def _driven_values(self, mover: CGameObject, only: str = "") -> dict[str, Value]:
        drivers = {name: self._driver_of(constant) for name, constant in _declared(mover).items()}
        return {
            name: getattr(self, driver.name)
            for name, driver in drivers.items()
            if driver and only in ("", driver.name)
        }


def parse_values(
    scene: Tunable,
    raw: Iterable[tuple[str, object]],
    about: Callable[[str], AbstractContextManager[object]] = nullcontext,
) -> dict[str, Value]:
    """Check names and values that came from outside. `about` may add where each came from."""
    values: dict[str, Value] = {}
    spellings: dict[str, str] = {}
    for raw_name, raw_value in raw:
        with about(raw_name):
            name = scene.match_constant(raw_name)
            if spellings.setdefault(name, raw_name) != raw_name:
                raise UserError(tr("{name} is given twice.", name=quoted(name)))
            constant = scene.find_constant(name)
            assert constant is not None
            try:
                values[name] = constant.parse(raw_value)
            except UserError as error:
                raise UserError(f"{name}: {error}") from None
    scene.refuse_unsound(values)
    return values


def _declared(owner: object) -> Constants:
    return declarations(type(owner), Constant)


def _tell(mover: CGameObject, values: Mapping[str, Value]) -> None:
    vars(mover).update(values)
    if values:
        mover.onTweak()
