"""What any command needs of the machine: files, typed settings, processes and clusters."""
