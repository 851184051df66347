class TutorialController:
    def __init__(self, rocket):
        self.x, self.y = rocket.x, rocket.y
        self.vx, self.vy = rocket.vx, rocket.vy
        self.angle = rocket.angle

        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

    def tick(self, current_time):
        angle, vx, vy = self.angle.get_value(), self.vx.get_value(), self.vy.get_value()
        print(f"angle {angle:.2f}  vx {vx:.2f}  vy {vy:.2f}")
        for engine in (self.left_engine, self.middle_engine, self.right_engine):
            engine.set_bursting(vy > 0)
