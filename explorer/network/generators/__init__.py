"""Random and example networks."""
