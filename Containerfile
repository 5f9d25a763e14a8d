# An image that serves the course in /course. docs/install.md says how to run it.
ARG BASE=debian:13

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/setup.sh scripts/
RUN ["bash", "-ec", ". scripts/setup.sh; need_packages ${build_packages[@]} ${packaging_packages[@]}"]
COPY . .
# How many compilers run at once; one for each core if empty.
ARG JOBS
RUN CMAKE_BUILD_PARALLEL_LEVEL=${JOBS:-$(nproc)} scripts/package

# The Debian package alone, for `--target package --output DIR`.
FROM scratch AS package
COPY --from=build /src/build/package/judge_*.deb /

FROM ${BASE}
RUN --mount=type=bind,from=package,target=/package \
    apt-get -qq update && \
    DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends \
        /package/judge_*.deb binutils-gold ca-certificates tini python3 default-jdk-headless \
        catch2 doctest-dev python3-pytest junit4 junit5 && \
    apt-get clean && rm -rf /var/lib/apt/lists/*
# A new volume takes the mode of /data, so that any --user can write to it.
RUN useradd --create-home --uid 1000 judge && \
    install -d -o judge -g judge /course && install -d -o judge -m 1777 /data
# First on PATH, so that `docker exec NAME judge backup` finds the data too.
COPY --chmod=755 scripts/container/judge /usr/local/bin/judge
ENV LANG=C.UTF-8 HOME=/home/judge JUDGE_CACHE_DIR=/data/cache
USER 1000:1000
WORKDIR /course
EXPOSE 8080
ENTRYPOINT ["tini", "--", "judge"]
CMD ["serve"]
