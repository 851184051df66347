"""Part I: get to know the rocket.

bellmark play rocket --task tutorial       fly with this controller; P turns it off, so that you can fly by hand
bellmark check rocket --only tutorial
"""


class TutorialController:
    def __init__(self, rocket):
        # A sensor has get_value().
        self.x, self.y = rocket.x, rocket.y  # y points down
        self.vx, self.vy = rocket.vx, rocket.vy  # so a positive vy means falling
        self.angle = rocket.angle  # radians within ±π: 0 is upright, positive is clockwise

        # An engine has set_bursting(True or False), and stays as it was last set.
        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

    def tick(self, current_time):
        angle, vx, vy = [s.get_value() for s in (self.angle, self.vx, self.vy)]
        print(" | ".join(f"{v:8.3f}" for v in (angle, vx, vy)))
        (self.right_engine if angle > 0 else self.left_engine).set_bursting(True)
        (self.left_engine if angle > 0 else self.right_engine).set_bursting(False)
