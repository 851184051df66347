class TutorialController:
    def __init__(self, rocket):
        self.x, self.y = rocket.x, rocket.y
        self.vx, self.vy = rocket.vx, rocket.vy
        self.angle = rocket.angle

        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

    def tick(self, current_time):
        print("angle", self.angle.get_value(), "vx", self.vx.get_value(), "vy", self.vy.get_value())
        if self.vy.get_value() > 2:
            self.middle_engine.set_bursting(True)
        elif self.vy.get_value() < -2:
            self.middle_engine.set_bursting(False)
