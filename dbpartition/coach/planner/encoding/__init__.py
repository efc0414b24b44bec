"""The coach's rules and goals, stated as linear models of boats and of days. Nothing here solves one."""
