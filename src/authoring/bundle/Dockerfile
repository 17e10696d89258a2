# Tango's grading image, with the toolchains added. Build it on the Tango host, in this folder:
#   docker build -t gretel_image .
# Then enter gretel_image as the autograder's VM image.
ARG BASE=autograding_image
FROM ${BASE}
COPY setup.sh /tmp/setup.sh
RUN sh /tmp/setup.sh && rm -rf /tmp/setup.sh /var/lib/apt/lists/*
