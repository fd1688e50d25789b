"""The joints and forces of a space, and writing them into the engine's tables."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from game.engine.assemblies import Assembly
from game.engine.body import GROUND, is_static
from game.engine.constraints import ROPE, Constraint
from game.engine.forces import ATTRACTION
from game.engine.tables import Tables
from game.engine.world import Force, Joint, Span, Tie

Key = tuple[str, ...]


class Connections:
    """Each has a key of the caller's. One that is not put again keeps its state."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.assemblies: dict[Key, Assembly] = {}
        # With the other bodies that each depends on.
        self.forces: dict[Key, tuple[Force, tuple[int, ...]]] = {}
        self.force_keys: list[Key] = []  # as in the table
        self.is_stale = False
        self.most_terms = 2  # in a row
        self._places: dict[Key, tuple[int, int]] = {}  # of each joint, and of its first span

    def put_joint(self, key: Key, assembly: Assembly | None) -> None:
        old = self.assemblies.pop(key, None)
        self._places.pop(key, None)
        if assembly:
            self.assemblies[key] = assembly
            self.tables.world.clock.has_new_pins |= _is_pin(assembly.joint)
        for changed in filter(None, (old, assembly)):
            self._disturb(changed.bodies())
            self.tables.world.clock.has_new_filters |= changed.joint.stops_collision

    def put_force(self, key: Key, force: Force | None, others: Sequence[int] = ()) -> None:
        old = self.forces.pop(key, (None,))[0]
        if force:
            self.forces[key] = force, tuple(others)
        for changed in filter(None, (old, force)):
            self._disturb([changed.a, changed.b])

    def _disturb(self, numbers: Sequence[int]) -> None:
        self.is_stale = True
        for number in numbers:
            body = self.tables.world.bodies[number]
            body.is_disturbed = body.is_disturbed or body.inverse_mass > 0

    def joint(self, key: Key) -> tuple[Joint, list[Constraint], list[Span]] | None:
        """As it now is."""
        self.write()
        if key not in self._places:
            return None
        world, (number, first_span) = self.tables.world, self._places[key]
        joint, spans = world.joints[number], range(len(self.assemblies[key].spans))
        constraints = [world.joint_constraints[joint.first + n] for n in range(joint.count)]
        return joint, constraints, [world.spans[first_span + n] for n in spans]

    def read_back(self) -> None:
        """Take the joints' state out of the tables, which are then to be written again."""
        copy_of = self.tables.copy_of
        for key, (number, first_span) in self._places.items():
            assembly = self.assemblies[key]
            joint = assembly.joint = copy_of("joints", number)
            assembly.constraints = [
                copy_of("joint_constraints", joint.first + n) for n in range(joint.count)
            ]
            assembly.spans = [copy_of("spans", first_span + n) for n in range(len(assembly.spans))]
            for c in assembly.constraints:
                c.feature -= first_span if c.kind == ROPE else 0
        self._places, self.is_stale = {}, True

    def renumber(self, numbers: Sequence[int]) -> None:
        """The bodies have been given these new numbers."""
        for assembly in self.assemblies.values():
            for part in assembly.parts():
                part.a, part.b = numbers[part.a], numbers[part.b]
            joint = assembly.joint
            joint.a, joint.b = numbers[joint.a], numbers[joint.b] if joint.b >= 0 else joint.b
        self.forces = {
            key: (
                replace(force, a=numbers[force.a], b=numbers[force.b]),
                tuple(numbers[number] for number in others),
            )
            for key, (force, others) in self.forces.items()
        }

    def write(self) -> None:
        if not self.is_stale:
            return
        self.read_back()
        ties: dict[int, list[Tie]] = {}
        self._write_joints(ties)
        self._write_forces(ties)
        world, table = self.tables.world, list[Tie]()
        for tie in range(len(world.ties)):
            world.bodies[world.ties[tie].body].tie_count = 0
        machines = self._find_machines()
        for number, own in ties.items():
            world.bodies[number].machine = machines.get(number, number)
            world.bodies[number].first_tie, world.bodies[number].tie_count = len(table), len(own)
            table += own
        self.tables.put("ties", table)
        self.tables.reserve("island_joints", len(self.assemblies))
        self.tables.reserve("island_forces", len(self.forces))
        self.is_stale = False

    def _find_machines(self) -> dict[int, int]:
        """For each pinned body, the first of its machine. All that is static is the ground."""
        bodies = self.tables.world.bodies
        parents: dict[int, int] = {}

        def root_of(number: int) -> int:
            if number < 0 or is_static(bodies[number]):
                return GROUND
            while number in parents:
                number = parents[number]
            return number

        for assembly in self.assemblies.values():
            if _is_pin(assembly.joint):
                first, second = sorted((root_of(assembly.joint.a), root_of(assembly.joint.b)))
                if first != second:
                    parents[second] = first
        return {number: root_of(number) for number in parents}

    def _write_joints(self, ties: dict[int, list[Tie]]) -> None:
        joints, constraints, spans = list[Joint](), list[Constraint](), list[Span]()
        # In the order of their bodies, and not of their keys or of when they were put.
        for key, assembly in sorted(self.assemblies.items(), key=lambda item: item[1].bodies()):
            joint, bodies = assembly.joint, assembly.bodies()
            joint.first, joint.count = len(constraints), len(assembly.constraints)
            self._places[key] = len(joints), len(spans)
            for c in assembly.constraints:
                c.feature += len(spans) if c.kind == ROPE else 0
            for body in bodies:
                for other in [other for other in bodies if other != body] or [GROUND]:
                    _tie(ties, body, other, joint=len(joints))
            self.most_terms = max(self.most_terms, len(bodies))
            joints.append(joint)
            constraints += assembly.constraints
            spans += assembly.spans
        self.tables.put("joints", joints)
        self.tables.put("joint_constraints", constraints)
        self.tables.put("spans", spans)

    def _write_forces(self, ties: dict[int, list[Tie]]) -> None:
        bodies = self.tables.world.bodies
        self.force_keys = sorted(self.forces, key=lambda key: self.forces[key][0].a)
        forces, sources = list[Force](), list[int]()
        # Many may be drawn to the same bodies. Those are listed once, and tied in a chain.
        known: dict[tuple[int, ...], tuple[int, list[int]]] = {}
        for key in self.force_keys:
            force, others = self.forces[key]
            if others not in known:
                movable = [number for number in others if bodies[number].inverse_mass > 0]
                driven = [n for n in others if not bodies[n].inverse_mass and bodies[n].is_awake]
                for one, other in pairwise(movable):
                    _tie(ties, one, other)
                    _tie(ties, other, one)
                known[others] = len(sources), movable[:1] + driven
                sources += others
            first, needed = known[others]
            if force.kind == ATTRACTION:
                force.first_source, force.source_count = first, len(others)
            _tie(ties, force.a, force.b, force=len(forces))
            _tie(ties, force.b, force.a, force=len(forces))
            for other in needed:
                _tie(ties, force.a, other)
                _tie(ties, other, force.a)
            forces.append(force)
        self.tables.put("forces", forces)
        self.tables.put("sources", sources)


def _is_pin(joint: Joint) -> bool:
    """Only a hinge, a weld, a slider and a rail name their two ends."""
    return joint.a != GROUND


def _tie(ties: dict[int, list[Tie]], body: int, other: int, **what: int) -> None:
    if body != GROUND:
        ties.setdefault(body, []).append(Tie(body, other, **what))
