"""Part I: get to know the rocket.

bellmark play rocket --task tutorial       fly with this controller; P turns it off, so that you can fly by hand
bellmark check rocket --only tutorial
"""

from pprint import pprint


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

    def tick(self, t):
        a, x, y = map(lambda s: s.get_value(), (self.angle, self.vx, self.vy))
        pprint(dict(angle=a, vx=x, vy=y))
        [e.set_bursting(on) for e, on in ((self.left_engine, a < 0), (self.middle_engine, y > 0), (self.right_engine, a > 0))]
