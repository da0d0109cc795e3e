name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 75
    # .ci/run installs Debian's packages. The tests kill process trees, so an init must reap them.
    # The sandbox's tests make namespaces and mounts, which an ordinary container may not.
    container:
      image: node:20-bookworm
      options: --init --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install npm 11, and let it clone this checkout
        run: |
          npm install --global npm@11
          git config --global --add safe.directory '*'
      - name: Let bubblewrap make user namespaces, which Ubuntu's AppArmor forbids
        run: |
          setting=/proc/sys/kernel/apparmor_restrict_unprivileged_userns
          if [ -e "$setting" ]; then echo 0 >"$setting"; fi
      - run: .ci/run

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: docker build --file docker/Dockerfile --tag holdout .
      - name: The image starts
        run: |
          docker run --detach --name holdout --publish 127.0.0.1:3000:3000 holdout
          trap 'docker logs holdout' EXIT
          curl --fail --retry 30 --retry-delay 2 --retry-all-errors http://127.0.0.1:3000/ready
