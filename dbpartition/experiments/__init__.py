"""Work that both trains and evaluates: sweeps, and reproducing the thesis."""
