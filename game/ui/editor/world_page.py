"""The panel's page for the world as a whole: its texts, constants, grid and presets."""

from dataclasses import replace
from functools import partial
from typing import Any

from game.instruments.form import Card, Chip, Note, Row, Sentence
from game.rules.quantities import LENGTH, Quantity
from game.sandbox import editing
from game.sandbox.metres import in_other_units
from game.sandbox.prominence import idle_of_world
from game.sandbox.vocabulary import LOOKS, world_constants
from game.sandbox.world import PresetPlan
from game.sim.backdrops import BACKDROPS
from game.text.language import Text, _, current_language
from game.text.phrases import tr
from game.ui.editor import recipes
from game.ui.editor.bench import without
from game.ui.editor.dropdown import Item
from game.ui.editor.words import Words

_UNITS = {"pixels": _("pixels and frames"), "metres": _("metres and seconds")}
_GRIDS = {"": _("none"), "hex": _("Hexes"), "square": _("Squares")}
_MOST_NAMED = 4
_SPACING = Quantity(_("Spacing"), LENGTH, (32, 2, 100), (1, 0.1, 5), above_zero=True)


class WorldPage:
    def __init__(self, words: Words) -> None:
        self.words, self.bench = words, words.bench

    def rows(self) -> list[Row]:
        words, world, change = self.words, self.bench.world, self._change
        backdrops = {"": _("none")} | BACKDROPS
        about: list[Row] = [
            [tr("Title"), words.text(tr("Title"), world.title, lambda new: change(title=new))],
            [tr("Hint"), words.text(tr("Hint"), world.hint, lambda new: change(hint=new))],
            [tr("The idea"), words.text(tr("The idea"), world.idea, lambda new: change(idea=new))],
            [
                tr("Backdrop"),
                words.choice(
                    tr("Backdrop"), world.backdrop, backdrops, lambda b: change(backdrop=b)
                ),
            ],
            [tr("The camera follows"), self._followed()],
        ]
        units: Sentence = [
            tr("Units"),
            words.choice(tr("Units"), world.units, _UNITS, self._convert),
        ]
        templates: Sentence = [
            Chip(b.name, partial(self.bench.select, b.name), tr("Select"), "", LOOKS[b.look].sprite)
            for b in world.bodies
            if b.template
        ]
        return [
            [words.action("save"), words.action("open"), words.action("python")],
            Card(tr("About"), about, color="text"),
            Card(tr("Constants"), [units, *self._constants()], (), "text"),
            self._grid(),
            *([Card(tr("Templates"), [templates], color="text")] if templates else []),
            self._presets(),
        ]

    def _followed(self) -> Chip:
        def follow(name: str) -> None:
            self._change(follow=name)

        def choose() -> None:
            self.words.menu(
                [Item(tr("nothing"), partial(follow, "")), *self.words.name_items(follow)]
            )

        name = self.bench.world.follow or tr("nothing")
        return Chip(name, choose, tr("Choose a name or a tag"), "down")

    def _constants(self) -> list[Row]:
        words, world = self.words, self.bench.world
        idle = idle_of_world(world)
        dials = {
            name: words.dial(name) for name in world_constants(world.units) if name not in idle
        }
        main: list[Row] = [dials.pop("gravity")]
        falling = [b.name for b in world.bodies if any(r.on and r.do == "fall" for r in b.rules)]
        if falling:  # or it would read 0 while they fall
            names = ", ".join(falling[:_MOST_NAMED] + ["…"] * (len(falling) > _MOST_NAMED))
            note = _("This pulls every free body. Some have a Fall rule of their own: {names}")
            main.append(Note(tr(note, names=names)))
        main += [dials.pop("lives")] if "lives" in dials else []
        return words.folding("world", main, list(dials.values()))

    def _change(self, run: str = "", **fields: Any) -> None:
        self.bench.change(replace(self.bench.world, **fields), run)

    def _convert(self, units: str) -> None:
        if units != self.bench.world.units:
            self.bench.change(in_other_units(self.bench.world))
            self.bench.playback.remark = tr("Converted at 40 px to the metre.")

    def _grid(self) -> Card:
        words, bench, world, grid = self.words, self.bench, self.bench.world, self.bench.world.grid

        def lay(kind: str) -> None:
            bench.change(
                recipes.with_grid(bench, world, kind) if kind else replace(world, grid=None)
            )

        kind: Sentence = [words.choice(tr("Grid"), grid.kind if grid else "", _GRIDS, lay)]
        if grid is None:
            return Card(tr("Grid"), [kind], color="text")
        clear = partial(self._change, grid=replace(grid, blocked=frozenset()))
        spacing = words.own_dial(
            "spacing",
            _SPACING if world.units == "pixels" else _SPACING.in_metres,
            grid.spacing,
            lambda value, run: self._change(run, grid=replace(grid, spacing=value)),
        )
        kind.append(Chip(tr("Clear"), clear, tr("Open every blocked cell")))
        return Card(tr("Grid"), [kind, spacing], color="text")

    def _presets(self) -> Card:
        words, presets = self.words, self.bench.world.presets
        rows: list[Row] = [
            [str(preset.label), words.remove(partial(self._change, presets=without(presets, n)))]
            for n, preset in enumerate(presets)
        ]
        tip = tr("Keep the present values as a preset")
        add = Chip(
            "", partial(words.ask, tr("What is it called?"), "", self._keep, tip), tip, "plus"
        )
        return Card(tr("Presets"), rows, [add], "text")

    def _keep(self, label: str) -> None:
        """Of the values, those that are not as they were when the world was opened."""
        playback = self.bench.playback
        now, opened = playback.scene, playback.setup.build()
        values = {
            name: now.constant_value(name)
            for name, constant in now.list_constants().items()
            if now.constant_value(name)
            != (opened.constant_value(name) if opened.find_constant(name) else constant.default)
        }
        world = self.bench.world
        preset = PresetPlan(Text({current_language(): label or tr("Presets")}), values)
        self.bench.change(editing.pruned(replace(world, presets=(*world.presets, preset))))
