from game import Bug, CGameObject


class CStill(CGameObject):
    def update(self):
        """It forgets to move.

        This line is not code.
        """
        self.mVelX += self.mAccelX
        self.mVelY += self.mAccelY
        self._limitVelocity()
        self.mX = self.mVelX
        self.mY += self.mVelY
        self._checkBounds()


def test_the_right_and_wrong_lines_leave_out_docstrings():
    right, wrong = Bug("still", "Still", CStill, "").lines()
    assert (right, wrong) == (["self.mX += self.mVelX"], ["self.mX = self.mVelX"])
