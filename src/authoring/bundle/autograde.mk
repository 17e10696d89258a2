# Autolab reads the last line of the output as the grade, so nothing may follow gretel.
.PHONY: all
all:
	@tar -xmf autograde.tar
	@mkdir -p .gretel-job/tmp
	@TMPDIR="$$PWD/.gretel-job/tmp" sh .gretel-job/run job autolab .gretel-job/assignment .
