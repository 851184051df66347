class TutorialController:
    def __init__(self, rocket):
        self.x, self.y = rocket.x, rocket.y
        self.vx, self.vy = rocket.vx, rocket.vy
        self.angle = rocket.angle

        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

    def tick(self, current_time):
        a, vx, vy = (s.get_value() for s in (self.angle, self.vx, self.vy))
        print("%+.3f\t%+.3f\t%+.3f" % (a, vx, vy))
        self.left_engine.set_bursting(a < -0.1)
        self.right_engine.set_bursting(a > 0.1)
