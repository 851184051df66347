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
        for label, sensor in [("angle", self.angle), ("vx", self.vx), ("vy", self.vy)]:
            print(label, "=", sensor.get_value(), end="   ")
        print()
        self.right_engine.set_bursting(self.angle.get_value() > 0.2)
        self.left_engine.set_bursting(self.angle.get_value() < -0.2)
