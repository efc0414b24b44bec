"""What the algorithms' policies are made of: extractors, features, the optimiser and the description."""
