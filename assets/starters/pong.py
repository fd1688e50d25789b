"""Pong. The computer has the right bat, until a friend presses ↑ or ↓."""

from game import About, CGameObject, Constant, CVector, Scene

WINNING_SCORE = 5


class CBat(CGameObject):
    def __init__(self, x, color):
        CGameObject.__init__(self)
        self.color, self.score = color, 0
        self.setXY(x, 180)
        self.setBox(10, 64)
        self.setBounds(0, 32, 640, 328)
        self.setBoundAction(CGameObject.STOP)


class CBall(CGameObject):
    sprite, size, color = "ball", 16, "gold"

    def __init__(self):
        CGameObject.__init__(self)
        self.setBounds(-100, 8, 740, 352)  # it bounces at the top and the bottom
        self.setBoundAction(CGameObject.BOUNCE)
        self.setMaxSpeed(13)  # any faster, and it could step through a bat


class Pong(Scene):
    about = About("Pong", keys={"W S": "left bat", "Up Down": "right bat"})
    has_axes = can_drag = False

    serve_speed = Constant(4.5, "Serve", "px/frame", step=0.5, slider=(1, 12))
    gain = Constant(1.08, "Gain at each hit", step=0.01, slider=(1, 1.3))
    bat_speed = Constant(6, "Bat's speed", "px/frame", step=0.5, slider=(1, 12))
    skill = Constant(3.2, "Computer's speed", "px/frame", step=0.2, slider=(0, 8))

    def setup(self):
        self.ball = self.add(CBall())
        self.left = self.add("left", CBat(24, "accent"))
        self.right = self.add("right", CBat(616, "pink"))
        self.has_two_players = False
        self.serve(toward=-1)

    def serve(self, toward):
        self.ball.setXY(320, 180)
        self.ball.stopMove()
        self.toward, self.serve_frame = toward, self.frame + 60

    def update(self, inputs):
        self.left.setVelY((inputs.is_down("S") - inputs.is_down("W")) * self.bat_speed)
        way = inputs.is_down("Down") - inputs.is_down("Up")
        self.has_two_players = self.has_two_players or way != 0
        goal = self.ball.getY() if self.ball.getVelX() > 0 else 180
        chase = max(-self.skill, min((goal - self.right.getY()) / 4, self.skill))
        self.right.setVelY(way * self.bat_speed if self.has_two_players else chase)
        if self.frame == self.serve_frame and not self.is_over():
            angle = self.random.uniform(-25, 25)
            self.ball.setVelXY(CVector.fromAngle(angle, self.serve_speed * self.toward))
        self.move_objects()
        self.hit_or_miss(self.left, self.right, facing=1)
        self.hit_or_miss(self.right, self.left, facing=-1)

    def hit_or_miss(self, bat, other, facing):
        ball = self.ball
        if ball.touches(bat) and ball.getVelX() * facing < 0:
            # The further from the middle of the bat, the steeper it leaves.
            angle = (ball.getY() - bat.getY()) * 1.4
            away = CVector.fromAngle(angle, ball.getVelXY().length() * self.gain)
            ball.setVelXY(away.x * facing, away.y)
            self.burst(ball.getXY(), bat.color, sound="jump")
        elif (bat.getX() - ball.getX()) * facing > 24:
            other.score += 1
            self.burst(ball.getXY(), other.color, "+1", sound="hit", shake=1)
            self.serve(toward=-facing)

    def draw(self, canvas):
        canvas.rect((0, 0), 640, 360, "panel")
        canvas.path([(0, 0), (640, 0), (640, 360), (0, 360), (0, 0)], "edge", 2)
        canvas.line((320, 0), (320, 360), "edge", 2, dashed=True)
        canvas.circle((320, 180), 50, "edge", 2)
        for bat, x in ((self.left, 0.42), (self.right, 0.58)):
            canvas.screen_text((x, 0.2), bat.score, bat.color, large=True)
            if bat.score >= WINNING_SCORE:
                canvas.screen_text((3 * x - 1, 0.5), "Winner!", bat.color, large=True)

    def is_over(self):
        return max(self.left.score, self.right.score) >= WINNING_SCORE
