"""What things are made of. A material sets several constants at once, unless they are given."""

from typing import NamedTuple

from game.engine.walls import Surface
from game.sandbox.world import Values
from game.sim.constant import Value
from game.sim.units import UNITS_PER_METRE
from game.text.language import _


class Material(NamedTuple):
    label: str
    density: float  # kg/m². They compare as the real ones do, and a 1 m crate weighs 1 kg
    friction: float
    restitution: float
    is_slick: bool = False  # a contact takes its friction, though the other's is larger
    is_springy: bool = False  # a contact takes the larger restitution, not the smaller


MATERIALS = {
    "wood": Material(_("wood"), 1, 0.6, 0.2),
    "stone": Material(_("stone"), 4, 0.8, 0.1),
    "metal": Material(_("metal"), 12, 0.3, 0.3),
    "rubber": Material(_("rubber"), 2, 1.2, 0.8, is_springy=True),
    "ice": Material(_("ice"), 1.5, 0.02, 0.05, is_slick=True),
}
SET_BY_MATERIAL = "mass", "friction", "restitution"


def material_of(values: Values) -> Material | None:
    return MATERIALS.get(str(values.get("material")))


def material_values(values: Values, units: str, area: float | None = None) -> dict[str, Value]:
    """What the material in `values` sets. A wall has no area, and so no mass."""
    if (material := material_of(values)) is None:
        return {}
    made: dict[str, Value] = {"friction": material.friction, "restitution": material.restitution}
    if area is not None:
        square_metres = area / UNITS_PER_METRE**2 if units == "pixels" else area
        made["mass"] = min(max(float(f"{material.density * square_metres:.4g}"), 1e-24), 1e24)
    return made


def surface_of(values: Values, group: int, is_solid: bool = True) -> Surface:
    """`values` has those of the material too."""
    friction, material = float(values.get("friction", 0)), material_of(values)
    return Surface(
        friction,
        float(values.get("static_friction", friction)),
        float(values.get("restitution", 1)),
        group,
        is_solid,
        is_slick=material is not None and material.is_slick,
        is_springy=material is not None and material.is_springy,
    )
