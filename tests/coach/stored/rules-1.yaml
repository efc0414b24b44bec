format: 1
crew: Mixed
trim: 30lb
tolerance: 2
bench: No
lock:
  Ada: 1L
rows:
  Finn: [3, 4]
max-races:
  all: 2
