class TutorialController:
    def __init__(self, rocket):
        self.x, self.y = rocket.x, rocket.y
        self.vx, self.vy = rocket.vx, rocket.vy
        self.angle = rocket.angle

        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

    def tick(self, current_time):
        print(self.angle.get_value(), self.vx.get_value(), self.vy.get_value())
        if self.vy.get_value() > 0:
            self.middle_engine.set_bursting(True)
