from tests.user import User


class Builder(User):
    """A user at the editor, in an empty world unless told otherwise."""

    def __init__(self, target="sandbox", paused=True, size=(1280, 720), **settings):
        super().__init__(target, size, **settings)
        self.app.playback.paused = paused

    @classmethod
    def starting(cls, start, **settings):
        """In a new world, which is running."""
        builder = cls(**settings)
        builder.press("Ctrl+N")
        builder.pick(start)
        builder.look()
        return builder

    def look(self):
        """Drawn only if something has changed, as in a window."""
        self.app.update(0)
        self.app.draw()
        return [written.text for written in self.app.shell.screen.written]

    @property
    def bench(self):
        return self.app.mode.bench

    @property
    def world(self):
        return self.bench.world

    def part(self, name):
        return self.bench.names.parts[name]

    def at(self, name):
        self.look()
        return self.pixel(self.scene.objects[name].getXY())

    def tipped(self, tip, which=0):
        """The middle of a control, known by the start of its tooltip."""
        self.look()
        return [z.rect for z in self.app.shell.screen.zones if z.tip.startswith(tip)][which].center

    def latest(self, text):
        """Where the text was last written: in a menu, if one is open."""
        self.look()
        return [w.rect for w in self.app.shell.screen.written if w.text == text][-1].center

    def pick(self, *texts):
        for text in texts:
            self.click(self.latest(text))

    def put(self, thing, place):
        self.unfold_to(thing)
        self.drag(self.find(thing).center, self.pixel(place))

    def unfold_to(self, label):
        for group in list(self.app.stage.palette.folded) * (label not in self.look()):
            self.click(group)

    def more(self):
        """Unfold every card that is in view."""
        while "More" in self.look():
            self.click("More")

    def draw(self, tool, *places):
        self.unfold_to(tool)
        self.click(tool)
        self.drag(*map(self.pixel, places))
        self.press("Esc")

    def carry(self, start, end):
        """A drag that comes to rest before it lets go."""
        self.drag(start, *[end] * 7)
