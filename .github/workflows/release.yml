# Builds and tries the packages and the image. For a tag such as v1.0.0, it also publishes them.
name: release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        system: ['debian:12', 'debian:13', 'ubuntu:22.04', 'ubuntu:24.04']
        architecture: [amd64, arm64]
    # Not emulated: under QEMU the sandbox cannot start.
    runs-on: ${{ matrix.architecture == 'arm64' && 'ubuntu-24.04-arm' || 'ubuntu-24.04' }}
    timeout-minutes: 40
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: The tag is the version
        if: github.ref_type == 'tag'
        run: grep -F "project(judge VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - run: docker build -f Containerfile --build-arg "BASE=$SYSTEM" --target package --output dist .
      - name: It works with only what it depends on
        run: |
          docker run --rm --init -v "$PWD:/checkout:ro" -e DEBIAN_FRONTEND=noninteractive "$SYSTEM" sh -ec '
            apt-get -qq update
            apt-get -qq install -y --no-install-recommends /checkout/dist/judge_*.deb
            useradd --create-home teacher
            runuser -u teacher -- /checkout/scripts/check-installed gtest'
      - uses: actions/upload-artifact@v7
        with:
          name: package-${{ strategy.job-index }}
          path: dist/judge_*.deb
          if-no-files-found: error

  image:
    needs: package
    strategy:
      matrix:
        architecture: [amd64, arm64]
    runs-on: ${{ matrix.architecture == 'arm64' && 'ubuntu-24.04-arm' || 'ubuntu-24.04' }}
    timeout-minutes: 40
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: >-
          docker build -f Containerfile -t judge
          --label "org.opencontainers.image.source=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" .
      - name: It serves an empty folder, and judges every language and framework
        run: |
          mkdir "$RUNNER_TEMP/course"
          docker run -d --name judge --user "$(id -u):$(id -g)" -p 127.0.0.1:8080:8080 \
            -v "$RUNNER_TEMP/course:/course" -v judge-data:/data -v "$PWD/scripts:/scripts:ro" judge
          trap 'docker logs judge' ERR
          curl --fail --retry 30 --retry-delay 2 --retry-all-errors http://127.0.0.1:8080/healthz
          docker exec judge /scripts/check-installed --strict gtest catch2 doctest pytest junit
          docker exec judge judge backup backup.db
          docker stop judge
          # 137 would mean that it had to be killed.
          test "$(docker inspect --format '{{.State.ExitCode}}' judge)" = 143
      - name: Push
        if: github.ref_type == 'tag'
        env:
          TOKEN: ${{ github.token }}
          ARCHITECTURE: ${{ matrix.architecture }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}-$ARCHITECTURE
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          docker tag judge "$image"
          docker push "$image"

  publish:
    if: github.ref_type == 'tag'
    needs: image
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          name=ghcr.io/${GITHUB_REPOSITORY,,}
          image=$name:${GITHUB_REF_NAME#v}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          docker buildx imagetools create -t "$image" -t "$name:latest" "$image-amd64" "$image-arm64"
          sha256sum judge_*.deb >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes "Container image: $image" \
            judge_*.deb SHA256SUMS
