class TutorialController:
    def __init__(self, rocket):
        self.x, self.y = rocket.x, rocket.y
        self.vx, self.vy = rocket.vx, rocket.vy
        self.angle = rocket.angle

        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

    def tick(self, current_time):
        print(current_time, self.angle.get_value(), self.vx.get_value(), self.vy.get_value())
        self.middle_engine.set_bursting(self.y.get_value() > 0)
