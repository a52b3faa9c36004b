"""The command line. Whatever needs SQLModel is imported late, so that help stays quick."""
