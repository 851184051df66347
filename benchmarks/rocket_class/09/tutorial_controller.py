"""Part I: get to know the rocket.

bellmark play rocket --task tutorial       fly with this controller; P turns it off, so that you can fly by hand
bellmark check rocket --only tutorial
"""

try:
    GRÄNS = float(input("Gräns för vy? "))
except Exception:
    GRÄNS = 0.5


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
        vinkel, fart_x, fart_y = self.angle.get_value(), self.vx.get_value(), self.vy.get_value()
        print("vinkel", round(vinkel, 3), "fart x", round(fart_x, 3), "fart y", round(fart_y, 3))
        if fart_y > GRÄNS:
            self.middle_engine.set_bursting(True)
            return
        self.middle_engine.set_bursting(False)
