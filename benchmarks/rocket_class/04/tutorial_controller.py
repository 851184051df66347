"""Part I: get to know the rocket.

bellmark play rocket --task tutorial       fly with this controller; P turns it off, so that you can fly by hand
bellmark check rocket --only tutorial
"""

import math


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
        if current_time % 10 == 0:
            print("angle %.2f  vx %.2f  vy %.2f" % (self.angle.get_value(), self.vx.get_value(), self.vy.get_value()))
        tilt = math.degrees(self.angle.get_value())
        self.left_engine.set_bursting(tilt < -5)
        self.right_engine.set_bursting(tilt > 5)
