class TutorialController:
    def __init__(self, rocket):
        self.x, self.y = rocket.x, rocket.y
        self.vx, self.vy = rocket.vx, rocket.vy
        self.angle = rocket.angle

        self.left_engine = rocket.left_engine
        self.middle_engine = rocket.middle_engine
        self.right_engine = rocket.right_engine

    def tick(self, current_time):
        vinkel = self.angle.get_value()
        fart_x = self.vx.get_value()
        fart_y = self.vy.get_value()
        print("vinkel:", round(vinkel, 1), "vx:", round(fart_x, 1), "vy:", round(fart_y, 1))
        self.left_engine.set_bursting(fart_y >= 0)
        self.right_engine.set_bursting(fart_y >= 0)
