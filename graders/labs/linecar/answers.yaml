# Model answers, for staff only.
gaming: >-
  Paying for "a sensor is on the line" makes turning left and right on the spot as good as driving, and safer, and it
  never ends the episode. Paying for each pose not yet visited makes the car turn on the finish mark and often drive
  back, since finishing ends the payments. A full answer compares the totals, shows a GIF or a replay, and explains a
  reward that pays only for ground never covered before.
history: >-
  It fails at the slippery spots. After a skid all three sensors read the floor, whichever side the line is on, so one
  state needs opposite turns. The network is a function of the state and picks one, which is right for about half of
  the skids. With two skids a track, about a quarter of the tracks are completed.
gap: >-
  Calibration undoes what is constant during a drive, the level and contrast of the light. Without it the bare floor
  can read like the line, and few tracks are completed. Noise covers what changes along the way, such as shadows, glare
  and sensor noise, and is worth less than calibration. Neither models wheel slip, which steering corrects as it
  happens. Conclusions drawn from one run of each design earn at most half.
