# The default image is Ubuntu 20.04, whose CMake is too old and which has no Highway.
FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
COPY scripts/deps.sh /deps.sh
RUN bash -c 'source /deps.sh && need_build_packages zip'
COPY . $SRC/refute
WORKDIR $SRC/refute
COPY .clusterfuzzlite/build.sh $SRC/
