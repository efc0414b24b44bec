"""The local editor. It shows and changes what ``coach`` computes, and holds no rule of its own."""
