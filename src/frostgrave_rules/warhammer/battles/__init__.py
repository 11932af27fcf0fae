"""Volume 1: creatures, regiments, movement, psychology, shooting and combat."""
