"""The command line. It imports SQLModel late, so that help stays quick."""
