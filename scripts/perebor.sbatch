#!/usr/bin/env bash
# Runs a perebor command under SLURM, over as many wall-time limits as it takes.
#
#   sbatch --nodes 4 --ntasks-per-node 2 --cpus-per-task 32 scripts/perebor.sbatch \
#       solve colouring 8x9 --store "$SCRATCH/store" --certificate 8x9.cert
#
# A requeued job may get other nodes, so --store must lie on a filesystem that all nodes see, and
# that has file locks (NFS without nolock, Lustre with flock). In a job array, give each task a
# store of its own.
#
#   PEREBOR            the program; target/release/perebor by default
#   PEREBOR_LAUNCHER   "srun --mpi=pmix --kill-on-bad-exit" by default; or "mpirun --bind-to none"
#   PEREBOR_REQUEUES   how often the job may requeue itself; 100 by default
#
#SBATCH --job-name=perebor
#SBATCH --time=24:00:00
#SBATCH --signal=B:USR1@300
#SBATCH --requeue
#SBATCH --open-mode=append
set -uo pipefail

readonly stopped=75
read -ra launcher <<<"${PEREBOR_LAUNCHER:-srun --mpi=pmix --kill-on-bad-exit}"
# From SLURM 22.05 on, srun does not inherit --cpus-per-task.
if [[ -n ${SLURM_CPUS_PER_TASK:-} ]]; then
    export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK
fi

# In the background, since a shell runs no trap while it waits for a command in the foreground.
"${launcher[@]}" "${PEREBOR:-target/release/perebor}" "$@" &
job=$!
trap 'signalled=1; kill -USR1 "$job"' USR1

# The signal ends a wait early, so wait again until the launcher itself has ended.
signalled=1
while ((signalled)); do
    signalled=0
    wait "$job"
    status=$?
done

if ((status == stopped && ${SLURM_RESTART_COUNT:-0} < ${PEREBOR_REQUEUES:-100})); then
    # One task of an array has the array's own id, which to scontrol means all of its tasks.
    id=$SLURM_JOB_ID
    if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
        id=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
    fi
    echo "perebor: stopped with its work saved; requeueing job $id" >&2
    scontrol requeue "$id"
fi
exit "$status"
