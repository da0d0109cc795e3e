# Lets the workers run organisers' programs. See docs/operators/programs.md.
#   docker compose -f compose.yaml -f compose.programs.yaml up --detach --build
services:
  worker:
    build:
      args:
        # Add what the programs import, such as python3-sklearn and python3-pandas.
        PACKAGES: bubblewrap python3
    # Docker's defaults forbid the namespaces, the mounts and the new /proc that a sandbox is made of.
    # The worker still runs as an ordinary user, with no capabilities.
    security_opt:
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
    # A last bound on memory that the sandbox cannot count.
    mem_limit: ${WORKER_MEMORY:-8g}
    # A conda folder must have the path that it was made with. Name it in holdout.env, in HOLDOUT_ENVIRONMENTS.
    # volumes: ['/opt/envs:/opt/envs:ro']
