"""Three ships and a dragon, in a plain pygame loop. Run it with Python, and press F1."""

import pygame

from game import CDragon, CNave, Lab, render

GRAVITY = 0.05

pygame.init()
screen = pygame.display.set_mode((960, 540))
pygame.display.set_caption("F1 opens the lab")
clock = pygame.time.Clock()

ships = [CNave(CNave.TYPE_PLATINUM), CNave(CNave.TYPE_GOLD), CNave(CNave.TYPE_RED)]
for number, ship in enumerate(ships):
    ship.setXY(100, 100 + 120 * number)
    ship.setVelXY(2 + number, number - 1)
    ship.setBounds(20, 20, 940, 520)
    ship.setBoundAction(CNave.BOUNCE)
dragon = CDragon(ships[2])
dragon.divisor = 25

lab = Lab()
for mover in [*ships, dragon]:
    lab.watch(mover)
lab.tune(globals(), "GRAVITY", 0, 0.5)

running = True
while running:
    for event in pygame.event.get():
        if lab.handle(event):
            continue
        if event.type == pygame.QUIT:
            running = False
    if not lab.paused:
        ships[1].setAccelY(GRAVITY)
        for mover in [*ships, dragon]:
            mover.update()
    screen.fill((14, 20, 37))
    for mover in [dragon, *ships]:
        render(mover, screen)
    lab.draw(screen)
    pygame.display.flip()
    clock.tick(60)
