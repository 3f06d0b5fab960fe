# Each target does its own set-up. Without make, as on Windows: python -m tools TARGET
PYTHON ?= python3
TASKS := demo test bench extension lint translations setup

.PHONY: help $(TASKS)
help:
	@$(PYTHON) -m tools --help

$(TASKS):
	@$(PYTHON) -m tools $@ $(ARGS)
