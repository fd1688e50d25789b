"""Each slip gets a sentence with its line, which is marked #! here."""

import io
import struct
import sys
import time

import pytest

from game.student import loader

DRAWS = "def draw(self, canvas):\n    "
INIT = "def __init__(self):\n    CGameObject.__init__(self)\n    "
SLIPS = [
    ({"ball": INIT + "self.x = 5 #!"}, "Did you mean mX?"),
    ({"ball": INIT + "self.mVelx = 5 #!"}, "Did you mean mVelX?"),
    ({"ball": INIT + "self.x = 0 #!\ndef update(self):\n    self.x += self.mVelX"}, "mX?"),
    ({"setup": "self.ball.x = 5 #!", "update": "self.ball.setVelX(inputs.steer.x)"}, "mX?"),
    ({"ball": "vel_y = 5 #!"}, "Did you mean mVelY?"),
    ({"update": "if self.frame == 25:\n    self.ball.vx = 3 #!"}, "Did you mean mVelX?"),
    ({"update": "self.ball.y += 1 #!"}, "Did you mean mY?"),
    ({"setup": "self.ship = CNave() #!"}, "self.add(self.ship)"),
    ({"setup": "ship = CNave() #!\nship.setX(4)"}, "never added"),
    ({"setup": "self.rocks = [CBall() for n in range(3)] #!"}, "never added"),
    ({"setup": "boss = CMaster() #!\nself.add(CDragon(boss))"}, "never added"),
    ({"setup": "self.ball.setBoundAction(CBall.BOUNCE) #!"}, "setBounds"),
    ({"ball": INIT + "self.setBoundAction(self.WRAP) #!"}, "setBounds"),
    ({"setup": "for n in range(6):\n    self.add('bullet', CBall()) #!"}, "replaces the old"),
    ({"update": "self.add('bullet', CBall()) #!"}, "self.add(mover)"),
    ({"ball": INIT + "self.speed = Constant(4) #!"}, "in the class itself"),
    ({"setup": "self.g = Constant(4) #!", "update": "self.ball.setX(self.g)"}, "in the class"),
    ({"top": "import pygame", "scene": DRAWS + "pygame.draw.circle(canvas, 1, (1, 1), 4) #!"},
     "not a pygame surface"),
    ({"ball": DRAWS + "canvas.fill((0, 0, 0)) #!"}, "not a pygame surface"),
    ({"update": "p = self.ball.getXY()\np.x += 1 #!"}, "CVector cannot be changed"),
    ({"update": "self.ball.getVelXY()[1] = 0 #!"}, "CVector cannot be changed"),
    ({"scene": "def __init__(self): #!\n    self.score = 0"}, "needs no __init__"),
    ({"scene": "def __init__(self): #!\n    super().__init__()"}, "needs no __init__"),
    ({"setup": "self.objects = [] #!"}, "already uses the name objects"),
    ({"setup": "self.time = 0 #!"}, "already uses the name time"),
    ({"setup": "self.bugs = [self.ball] #!"}, "already uses the name bugs"),
    ({"ball": INIT + "self.velocity = CVector(1, 2) #!"}, "setVelXY"),
    ({"ball": "sprit = 'gem' #!"}, "Did you mean sprite?"),
    ({"ball": "colour = 'red' #!"}, "Did you mean color?"),
    ({"ball": "mVelX = 3 #!"}, "Set it in __init__"),
    ({"top": "ship = CNave() #!"}, "never added"),
    ({"top": "G = Constant(3) #!", "update": "self.ball.setVelX(G)"}, "in the class itself"),
    ({"top": "from pygame.draw import circle\ndef paint(on):\n    circle(on, 1, (1, 1), 3) #!"},
     "not a pygame surface"),
    ({"setup": "self.objects.append(CBall()) #!"}, "self.add"),
    ({"update": "self.frame += 1 #!"}, "already uses the name frame"),
    ({"ball": "sprite, size = 'gem', 44,5 #!"}, "44.5"),
    ({"scene": "def caption(self): ...\ndef on_tweak(): ... #!"}, "first parameter is self"),
    ({"ball": "size = 44,5 #!"}, "44.5"),
    ({"setup": "self.ball.setVelX(2,5) #!"}, "2.5"),
    ({"scene": "speed = 1,5 #!", "update": "self.ball.setVelX(self.speed)"}, "1.5"),
    ({"ball": "def render(self, screen): #!\n    pass"}, "render is never called"),
    ({"update": "self.make_sound('boom.wav') #!"}, "There is no sound"),
    ({"update": "self.burst(CVector(), sound='gemm') #!"}, "“gem”"),
    ({"update": "inputs.is_down('Spcae') #!"}, "“Space”"),
]  # fmt: skip


@pytest.mark.parametrize(("parts", "words"), SLIPS)
def test_a_slip_is_named_by_run(scene_file, marked, command, parts, words):
    path = scene_file(**parts)
    message = command("run", path, "--frames", 40)[2]
    assert marked(path) in message and words in message


@pytest.mark.parametrize(("parts", "words"), SLIPS[::4])
def test_a_slip_is_named_in_the_window(scene_file, marked, user, parts, words):
    student = user(path := scene_file(**parts), size=(900, 500))
    student.wait(40)
    assert marked(path) in (message := student.reads()) and words in message


@pytest.mark.parametrize(
    "parts",
    [
        {"setup": "self.ball.x = 5", "update": "self.ball.setX(self.ball.x)"},
        {"setup": "self.ball.vx = 1", "update": "v = 2 * self.ball.vx\nself.ball.setVelX(v)"},
        {"update": "self.ball.pos = self.ball.getXY()"},
        {"ball": "sizes = (1, 2)", "update": "self.ball.size = self.ball.sizes[0]"},
        {"setup": "self.x = 5\nself.frame = 0\nstart = 40,60"},
        {"setup": "ship = CNave()\nself.add(ship)"},
        {"setup": "self.rocks = [CBall() for n in 'ab']\nfor r in self.rocks:\n    self.add(r)"},
        {"setup": "self.ghost = CBall()", "update": "self.ghost.update()"},
        {"update": "if self.frame == 9:\n    self.add('ball', CBall())"},
        {"scene": "def render(self, canvas): ...\n" + DRAWS + "self.render(canvas)"},
        {"scene": "def __init__(self, *given):\n    super().__init__(*given)"},
    ],
)
def test_what_may_be_meant_gets_no_warning(scene_file, state, parts):
    assert state(scene_file(**parts), "--frames", 30)["frame"] == 30


def test_a_name_used_again_still_replaces(scene_file, command):
    path = scene_file(setup="for n in range(6):\n    self.add('bullet', CBall()).setX(n + 70)")
    code, out, _err = command("run", path, "--frames", 1, "--format", "json")
    assert (code, out.count("bullet"), "75" in out) == (0, 1, True)


@pytest.mark.parametrize("name", ["helper.py", "parts/helper.py"])
@pytest.mark.parametrize("fault", ["return 1 / 0", "return (1", "return speeed"])
def test_an_error_in_a_second_file_names_that_file(scene_file, mine, marked, refusal, name, fault):
    helper = mine(f"def speed():\n    {fault} #!\n", name)
    module = name[:-3].replace("/", ".")
    path = scene_file(top=f"from {module} import speed", update="speed()")
    assert marked(helper) in refusal("run", path)


@pytest.mark.parametrize("tag", ["<text>Hi</text>", '<use href="#a"/>'])
def test_an_svg_that_cannot_be_drawn_whole(scene_file, mine, marked, command, tag):
    mine(f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{tag}</svg>', "sign.svg")
    path = scene_file(ball="sprite = 'sign' #!")
    message = command("run", path, "--frames", 1)[2]
    assert marked(path) in message and tag[:4] in message and "paths" in message


def test_a_huge_picture_is_refused_as_such(scene_file, marked, user, tmp_path):
    header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 30_000, 30_000)
    (tmp_path / "rock.png").write_bytes(header)
    path = scene_file(ball="sprite = 'rock' #!")
    assert marked(path) in (problem := user(path).app.shell.problem) and "4096" in problem


@pytest.mark.parametrize(
    "loop", ["while True: self.move_objects()", "import time\nwhile True: time.sleep(0.01)"]
)
def test_an_endless_loop_is_caught_even_if_it_works_little(scene_file, refusal, monkeypatch, loop):
    monkeypatch.setattr(loader, "SECONDS_A_FRAME", 0.1)
    assert "endless loop" in refusal("run", scene_file(update=loop))


def test_a_slow_pipe_or_our_own_slow_code_is_no_endless_loop(scene_file, command, monkeypatch):
    class SlowPipe(io.StringIO):
        def write(self, text):
            time.sleep(0.25)

    def slow_burst(*_details):
        end = time.process_time() + 0.4
        while time.process_time() < end:
            pass

    monkeypatch.setattr(loader, "SECONDS_A_FRAME", 0.15)
    monkeypatch.setattr(sys, "stderr", SlowPipe())
    monkeypatch.setattr("game.Scene.burst", slow_burst)
    assert command("run", scene_file(update="print(1)\nself.burst()"), "--frames", 1)[0] == 0


def test_our_long_prediction_of_quick_frames_is_no_endless_loop(scene_file, user, monkeypatch):
    monkeypatch.setattr("game.student.loader.SECONDS_A_FRAME", 0.1)
    student = user(scene_file(update="sum(n * n for n in range(40_000))"))
    student.press("P")
    assert (student.app.shell.problem, len(student.app.stage.world.prediction.path)) == ("", 180)
