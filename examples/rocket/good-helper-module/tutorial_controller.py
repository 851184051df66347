class TutorialController:
    def __init__(self, rocket):
        self.x, self.y = rocket.x, rocket.y
        self.vx, self.vy = rocket.vx, rocket.vy
        self.angle = rocket.angle

        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

    def tick(self, current_time):
        readings = {name: getattr(self, name).get_value() for name in ("angle", "vx", "vy")}
        if current_time % 20 == 0:
            print(readings)
        self.middle_engine.set_bursting(readings["vy"] > 0.5)
