//! The real binary under the real `mpirun`.

#[cfg(feature = "mpi")]
mod answers;
#[cfg(feature = "mpi")]
mod interruption;
mod launchers;
#[cfg(feature = "mpi")]
mod mpirun;
mod sbatch;
#[cfg(feature = "mpi")]
mod stores;
#[path = "../support/mod.rs"]
mod support;
