"""The game loop. Sixty times a second: read the events, update, draw, and wait.

To see how things move, follow step 2: App.update() calls Mode.update(), then Playback.play(), then
Timeline.step(). That advances the Scene, which calls update() on each CGameObject.
A world from the editor is a Scene too: follow Sandbox.update() to Run.advance(), and the engine.
"""

from game.ui.pacer import Pacer
from game.ui.window import Window


def game_loop(window: Window) -> None:
    pacer, frames_due = Pacer(), 1
    while window.app.shell.is_running:
        one_frame(window, frames_due)

        # 4. Wait until the next sixtieth of a second. If we are late, more than one is due.
        frames_due = pacer.wait()
    window.close()


def one_frame(window: Window, frames_due: int = 1) -> None:
    app = window.app

    # 1. Events: what was done with the keys and the mouse since the last frame.
    for event in window.events():
        app.handle(event)

    # 2. Update: every object moves one step for each frame that is due.
    app.update(frames_due)

    # 3. Draw on a hidden picture, then show all of it at once.
    if app.draw():
        window.show()
