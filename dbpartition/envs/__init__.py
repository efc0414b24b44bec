"""The Gymnasium environments: one boat or a batch, over one step function."""
