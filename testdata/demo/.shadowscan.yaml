# This file makes the demo a root of its own. All settings keep their defaults.
