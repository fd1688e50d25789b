"""Whole kinds of mistake that a beginner makes, each explained with its line."""

import pytest

from game.gfx.theme import PALETTES, rgb_of

SMALL = (800, 600)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("if self.ball.getX > 600: pass", "self.ball.getX()"),
        ("self.ball.setX(self.ball.getY)", "self.ball.getY()"),
        ("x = self.ball.getXY.x", "self.ball.getXY()"),
        ("x, y = self.ball.getXY", "self.ball.getXY()"),
        ("x = self.ball.getVelXY().length * 2", "self.ball.getVelXY().length()"),
        ("x = self.random.random * 640", "self.random.random()"),
        ("x = self.time ^ 2", "t**2"),
        ("x = self.time()", "followed by brackets"),
        ("x = inputs.pointer.x", "if inputs.pointer is not None:"),
        ("x, y = inputs.pointer", "while the mouse is not over the world"),
        ("self.ball.setXY(inputs.click)", "except in the frame of a click"),
        ("way = inputs.pointer - self.ball.getXY()", "if inputs.pointer is not None:"),
        ("way = self.ball.getXY() - inputs.pointer", "if inputs.pointer is not None:"),
        ("self.prey = None; self.prey.die()", "if self.prey is not None:"),
        ("x = self.objects.get('gem').mX", "is None"),
        ("self.ball.setBounds((0, 0, 640, 360))", "self.ball.setBounds(minX, minY, maxX, maxY)"),
    ],
)
def test_an_error_is_put_in_words(scene_file, marked, refusal, line, said):
    path = scene_file(update=line + "  #!")
    message = refusal("run", path, "--frames", 1)
    assert marked(path) in message and said in message.splitlines()[0]
    assert "Error" not in message


@pytest.mark.parametrize(
    ("part", "said"),
    [
        ({"update": "if self.ball.isDead: pass  #!"}, "self.ball.isDead()"),
        ({"update": "self.ball.die  #!"}, "self.ball.die()"),
        ({"update": "if self.ball.getX == 600: pass  #!"}, "self.ball.getX()"),
        ({"update": "self.serve  #!", "scene": "def serve(self): ..."}, "self.serve()"),
        ({"ball": "sprite = 'firebal'  #!"}, "Did you mean “fireball”"),
        ({"ball": "color = 'whte'  #!"}, "Did you mean “white”"),
        ({"scene": "def draw(self, canvas): canvas.sprite('gme', (0, 0), 9)  #!"}, "no sprite"),
        ({"scene": "def draw(self, canvas): canvas.dot((0, 0), 'yelow')  #!"}, "“yellow”"),
        ({"scene": "def draw(self, canvas): canvas.rect(10, 10, 100, 20, 'red')  #!"}, "(10, 10)"),
    ],
)
def test_run_tells_of_what_fails_quietly_or_only_on_screen(scene_file, marked, command, part, said):
    path = scene_file(**part)
    code, _out, err = command("run", path, "--frames", 1)
    assert code == 0 and marked(path) in err and said in err and err.count("\n") == 1


def test_a_method_may_be_handed_on(scene_file, state):
    update = "first = min(self.all(CBall), key=CBall.getX); act = first.stopMove; act()"
    assert state(scene_file(update=update, ball="color = 'Light Blue'"), "--frames", 1)["objects"]


@pytest.mark.parametrize(
    "call",
    [
        "rect(10, 10, 100, 20, 'red')",
        "rect('red', (10, 10, 100, 20))",
        "rect(self.ball.mX, self.ball.mY, 100, 20)",
        "circle('red', (10, 10), 20)",
        "disc(10, 10, 20)",
        "line((255, 0, 0), (0, 0), (9, 9))",
        "line(0, 0, 9, 9)",
        "polygon('red', [(0, 0), (9, 9), (9, 0)])",
        "text('Hello', 10, 10)",
        "text('Hello', (10, 10))",
        "screen_text('Hello', (0.5, 0.5))",
        "sprite('gem', 10, 10)",
    ],
)
def test_arguments_in_pygames_order_get_an_example(scene_file, marked, user, call):
    path = scene_file(scene=f"def draw(self, pad): pad.{call}  #!")
    first_line = user(path, SMALL).app.shell.problem.splitlines()[0]
    assert marked(path) in first_line and f"canvas.{call.partition('(')[0]}(" in first_line


def test_everyday_colours_work_and_white_text_can_be_read_on_white(scene_file, user):
    draw = "canvas.rect((0, 0), 640, 100, 'yellow'); canvas.text((320, 250), 'Hello', 'white')"
    u = user(scene_file(scene=f"def draw(self, canvas): {draw}"), SMALL, theme="light")
    surface, box = u.app.shell.screen.surface, u.find("Hello")
    assert surface.get_at(u.pixel((333, 55)))[:3] == (255, 255, 0)
    assert min(surface.get_at((x, box.centery)).r for x in range(box.left, box.right)) < 100
    assert rgb_of("white", PALETTES["light"]) == (255, 255, 255)
