#!/bin/bash
# The corpus job on Slurm. With ghmt's environment active, give it `ghmt translate`'s arguments:
#   sbatch cluster/slurm.sh corpus/ -o runs/corpus --pack packs/es
# If Slurm requeues the job, or you submit it again, the run resumes.
#SBATCH --job-name=ghmt
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --mem-per-cpu=1G
#SBATCH --time=01:00:00
#SBATCH --requeue
set -euo pipefail

# The network that the nodes talk over, such as ib0.
export GHMT_INTERFACE=${GHMT_INTERFACE:-eth0}
export GHMT_CPUS=${SLURM_CPUS_PER_TASK:?run this with sbatch}
export GHMT_PORT=$((20000 + SLURM_JOB_ID % 10000))
export RAY_USAGE_STATS_ENABLED=0 RAY_AUTH_MODE=token
# srun hands the environment, and so the token, to every node.
RAY_AUTH_TOKEN=$(od -An -N32 -tx1 /dev/urandom | tr -d ' \n')
export RAY_AUTH_TOKEN

# Two folders on each node, removed at the end. One is for the pack, which arrives through Ray.
# The other holds Ray's sockets, whose paths have at most 107 bytes: too few for many a TMPDIR.
GHMT_FOLDER=ghmt-$(od -An -N4 -tx1 /dev/urandom | tr -d ' \n')
RAY_TMPDIR=${RAY_TMPDIR:-/tmp}
if (($(printf %s "$RAY_TMPDIR" | wc -c) > 21)); then
    RAY_TMPDIR=/tmp
fi
export GHMT_FOLDER RAY_TMPDIR=$RAY_TMPDIR/$GHMT_FOLDER

own_address() {
    local address
    address=$(ip -4 -o address show | awk -v name="$GHMT_INTERFACE" \
        '$2 == name && !found++ { sub("/.*", "", $4); print $4 }')
    if [[ -z $address ]]; then
        echo "$HOSTNAME has no IPv4 address on $GHMT_INTERFACE; set GHMT_INTERFACE to one of:" \
            "$(ip -4 -o address show | awk '{ print $2 }' | sort -u | xargs)" >&2
        return 1
    fi
    echo "$address"
}

start_node() {
    local address scratch=${TMPDIR:-/tmp}/$GHMT_FOLDER-cache
    local options=(--address="$GHMT_HEAD:$GHMT_PORT")
    address=$(own_address) && mkdir -m 700 "$scratch" "$RAY_TMPDIR" || return
    trap clean_node EXIT
    if [[ $address == "$GHMT_HEAD" ]]; then
        options=(--head --port="$GHMT_PORT" --include-dashboard=false)
        # Without this file in its home, Ray's head asks cloud metadata addresses who hosts it.
        echo '{}' > "$scratch/ray_bootstrap_config.yaml"
        export HOME=$scratch
    else
        await_head || return
    fi
    GHMT_CACHE=$scratch/ghmt ray start "${options[@]}" --block --disable-usage-stats \
        --node-ip-address="$address" --num-cpus="$GHMT_CPUS" \
        --object-store-memory=$((1 << 30)) --min-worker-port=0 --max-worker-port=0
}

clean_node() {
    rm -rf "${TMPDIR:-/tmp}/$GHMT_FOLDER-cache" "$RAY_TMPDIR"
}

stop_nodes() {
    # srun kills its tasks outright, so they get no time to clean up.
    kill "$nodes" 2> /dev/null || true
    wait "$nodes" || true
    timeout 60 srun --no-kill --overlap --export=ALL bash -c clean_node || true
}

await_head() {
    for _ in {1..120}; do
        (: < "/dev/tcp/$GHMT_HEAD/$GHMT_PORT") 2> /dev/null && return
        sleep 1
    done
    echo "Ray's head did not start at $GHMT_HEAD:$GHMT_PORT" >&2
    return 1
}

# This script runs on the allocation's first node, which is both Ray's head and the driver.
GHMT_HEAD=$(own_address)
export GHMT_HEAD
export -f own_address start_node clean_node await_head

srun --no-kill --kill-on-bad-exit=0 --export=ALL --cpus-per-task="$GHMT_CPUS" bash -c start_node &
nodes=$!
trap stop_nodes EXIT
await_head
# Nodes that come up late join the job as it runs.
ghmt translate "$@" --address "$GHMT_HEAD:$GHMT_PORT"
