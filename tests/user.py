from pathlib import Path

import pygame
from pygame.event import Event

from game.formats.settings import UserSettings, settings_file
from game.formats.targets import read_target
from game.gfx.keyboard import SCANCODES
from game.ui.app import App

MODIFIERS = {"Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT, "Ctrl": pygame.KMOD_LCTRL}


class User:
    """Drives the application through the events that a window would send."""

    def __init__(self, target="playground", size=(1280, 720), **settings):
        self.app = App(pygame.Surface(size), UserSettings(**settings), settings_file())
        if isinstance(opened := read_target(str(target)), Path):  # as if a command had named it
            self.app.shell.code.allow(opened)
        self.app.open(opened)
        self.look()

    @property
    def scene(self):
        return self.app.playback.scene

    def look(self):
        """The texts on screen."""
        self.app.update(0)
        for _pass in range(2):
            self.app.shell.redraw()
            self.app.draw()
        return [written.text.replace("\u00a0", " ") for written in self.app.shell.screen.written]

    def reads(self):
        return " ".join(self.look())

    def wait(self, ticks):
        for _tick in range(ticks):
            self.app.update()

    def send(self, kind, **details):
        self.app.handle(Event(kind, **details))

    def key(self, kind, name, key=None):
        *modifiers, name = name.split("+")
        key = key or (ord(name.lower()) if len(name) == 1 else 0)
        self.send(kind, scancode=SCANCODES[name], key=key, mod=sum(MODIFIERS[m] for m in modifiers))

    def hold(self, name):
        self.key(pygame.KEYDOWN, name)

    def press(self, *names, key=None):
        for name in names:
            self.key(pygame.KEYDOWN, name, key)
            if len(name) == 1:
                self.send(pygame.TEXTINPUT, text=name.lower())
            self.key(pygame.KEYUP, name.split("+")[-1], key)
            self.app.update(0)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.press("Enter")

    def pixel(self, point):
        return tuple(map(round, self.app.stage.world.camera.to_screen(point)))

    def find(self, text):
        texts = self.look()
        assert text in texts
        return self.app.shell.screen.written[texts.index(text)].rect

    def point(self, at):
        self.look()
        self.send(pygame.MOUSEMOTION, pos=at)

    def click(self, at, button=1):
        at = self.find(at).center if isinstance(at, str) else at
        self.point(at)
        self.send(pygame.MOUSEBUTTONDOWN, pos=at, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=at, button=button)

    def drag(self, start, *places, release=True):
        self.point(start)
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        for place in places:
            self.send(pygame.MOUSEMOTION, pos=place)
            self.wait(1)
        if release:
            self.send(pygame.MOUSEBUTTONUP, pos=places[-1], button=1)
