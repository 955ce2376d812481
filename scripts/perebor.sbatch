#!/usr/bin/env bash
# Runs a perebor command under SLURM, over as many wall-time limits as it takes.
#
#   sbatch --nodes 4 --ntasks-per-node 2 --cpus-per-task 32 scripts/perebor.sbatch \
#       solve colouring 8x9 --store "$SCRATCH/store" --certificate 8x9.cert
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
export SRUN_CPUS_PER_TASK=${SLURM_CPUS_PER_TASK:-1}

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
    echo "perebor: stopped with its work saved; requeueing job $SLURM_JOB_ID" >&2
    scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
