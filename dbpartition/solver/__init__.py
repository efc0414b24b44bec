"""Integer linear models, and their two solvers: CP-SAT, and HiGHS in the app."""
