"""The layout of points and shapes. Unlike the kernel's routines, this can be imported."""

MARGIN = 45_000  # how far off the table a point can lie, in hundredths
AXIS_BITS = 17
FINE = 6
TRIG = 20
ONE = 1 << TRIG
GRAZE = 32  # half a hundredth
ENDLESS_RAY = 120_000
NEVER = 1_000_000  # the distance along a line to what it misses

# A record. (SINE, COSINE) is the way that it faces, and REACH bounds its distance from its centre.
CX = 0
CY = 1
SINE = 2
COSINE = 3
HALF_LENGTH = 4
HALF_WIDTH = 5
RADIUS = 6
REACH = 7
SPREAD = 8
RECORD = 9
